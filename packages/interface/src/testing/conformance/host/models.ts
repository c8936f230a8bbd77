import { assertEqual } from '../suite.js';
import { SAY } from './cast.js';
import { callUnchecked } from './links.js';
import { assertRefused } from './outcomes.js';
import type { IHostCase } from './scene.js';

/** The cases for `ISessionModels`. */
export const modelCases: IHostCase[] = [
  {
    name: 'setModel sends the next request to another model, also after opening again',
    async run({ create, open, model, otherModel }): Promise<void> {
      const { session, sessionId } = await create();
      assertEqual(
        session.listModels().map(({ id }) => id),
        [model.id, otherModel.id],
        'the models',
      );
      assertEqual(session.getActiveModel()?.id, model.id, 'the first model');

      await session.send(SAY.think);
      await session.setModel(otherModel.id);
      assertEqual(session.getActiveModel()?.id, otherModel.id, 'the active model');

      await session.shutdown();
      await (await open(sessionId)).session.send('hello');
      assertEqual([model.requests.length, otherModel.requests.length], [1, 1], 'the number of requests to each');
    },
  },
  {
    name: 'cycleModel goes round the list',
    async run({ create, model, otherModel }): Promise<void> {
      const { session } = await create();

      for (const { id } of [otherModel, model]) {
        assertEqual([(await session.cycleModel()).id, session.getActiveModel()?.id], [id, id], 'the next model');
      }
    },
  },
  {
    name: 'the thinking level is left to the provider until it is set',
    async run({ create, model }): Promise<void> {
      const { session } = await create();
      assertEqual(session.getThinkingLevel(), undefined, 'the first level');

      await session.setThinkingLevel('high');
      await session.send('hello');
      assertEqual([session.getThinkingLevel(), model.requests[0]?.thinkingLevel], ['high', 'high'], 'the level');
    },
  },
  {
    name: 'an unknown model or level is refused',
    async run({ create }): Promise<void> {
      const { session, link } = await create();

      await assertRefused(session, () => session.setModel('unknown'), 'invalid_argument', 'an unknown model');
      await assertRefused(
        session,
        () => callUnchecked(link, 'setThinkingLevel', { level: 'deep' }),
        'invalid_argument',
        'an unknown level',
      );
    },
  },
];
