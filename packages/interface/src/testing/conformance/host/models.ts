import { assertEqual } from '../suite.js';
import { assertRefused, pluck } from './assertions.js';
import { callUnchecked } from './client.js';
import type { THostCases } from './context.js';
import { SAY } from './model-and-tools.js';

/** The cases for `ISessionModels`. */
export const modelCases: THostCases = {
  'setModel sends the next request to another model, also after opening again': async ({
    create,
    open,
    model,
    otherModel,
  }) => {
    const { session, sessionId } = await create();
    assertEqual(pluck(session.listModels(), 'id'), [model.id, otherModel.id], 'the models');
    assertEqual(session.getActiveModel()?.id, model.id, 'the first model');

    await session.send(SAY.think);
    await session.setModel(otherModel.id);
    assertEqual(session.getActiveModel()?.id, otherModel.id, 'the active model');

    await session.shutdown();
    await (await open(sessionId)).session.send('hello');
    assertEqual([model.requests.length, otherModel.requests.length], [1, 1], 'the number of requests to each');
  },

  'cycleModel goes round the list': async ({ create, model, otherModel }) => {
    const { session } = await create();

    for (const { id } of [otherModel, model]) {
      assertEqual([(await session.cycleModel()).id, session.getActiveModel()?.id], [id, id], 'the next model');
    }
  },

  'the thinking level is left to the provider until it is set': async ({ create, model }) => {
    const { session } = await create();
    assertEqual(session.getThinkingLevel(), undefined, 'the first level');

    await session.setThinkingLevel('high');
    await session.send('hello');
    assertEqual([session.getThinkingLevel(), model.requests[0]?.thinkingLevel], ['high', 'high'], 'the level');
  },

  'an unknown model or level is refused': async ({ create }) => {
    const { session, link } = await create();
    const setDeep = (): Promise<unknown> => callUnchecked(link, 'setThinkingLevel', { level: 'deep' });

    await assertRefused(session, () => session.setModel('unknown'), 'invalid_argument', 'an unknown model');
    await assertRefused(session, setDeep, 'invalid_argument', 'an unknown level');
  },
};
