import { assert, assertEqual } from '../suite.js';
import { OTHER_MODEL, SAY } from './cast.js';
import type { IHostCase } from './scene.js';

/** The cases for `getContextState` and `getRecording`. */
export const insightCases: IHostCase[] = [
  {
    name: "getContextState says what fills the active model's window",
    async run({ create }): Promise<void> {
      const { session } = await create({ instructions: 'Be brief.' });
      const empty = session.getContextState();
      assert(empty.instructions > 0 && empty.tools > 0, 'instructions and tools to take room');
      assertEqual([empty.summary, empty.messages, empty.contextWindow], [0, 0, undefined], 'the rest at first');

      await session.loadHistory([{ id: 'said', role: 'user', content: [{ type: 'text', text: 'hello' }] }]);
      await session.setModel(OTHER_MODEL.id);

      const { usedTokens, usedShare, instructions, tools, messages } = session.getContextState();
      assert(messages > 0, 'a message to take room');
      assertEqual(usedTokens, instructions + tools + messages, 'the total');
      assertEqual(usedShare, usedTokens / OTHER_MODEL.contextWindow, 'the share');
    },
  },
  {
    name: 'getRecording has each request as the model got it, and its reply',
    async run({ create, model }): Promise<void> {
      const { session } = await create({ recording: 'lightweight' });
      const { messages } = await session.send(SAY.call('look'));
      const { turnId } = await session.send('hello');

      const { ticks } = await session.getRecording();
      const sent = model.requests.map(({ readBlob: _readBlob, ...request }) => request);
      assertEqual(
        ticks.map(({ request }) => request),
        sent,
        'the requests',
      );
      assertEqual(ticks[0]?.reply, messages[1], 'the first reply');
      assertEqual((await session.getRecording({ turnId })).ticks, ticks.slice(2), "one turn's ticks");
    },
  },
  {
    name: 'nothing is recorded unless asked, and only full recording has state and timing',
    async run({ create }): Promise<void> {
      const kept = { none: [], lightweight: [[false, false]], full: [[true, true]] };

      for (const recording of [undefined, 'lightweight', 'full'] as const) {
        const { session } = await create({ recording });
        await session.send('hello');

        const extras = (await session.getRecording()).ticks.map(({ state, timing }) => [
          Boolean(state),
          Boolean(timing),
        ]);
        assertEqual(extras, kept[recording ?? 'none'], `whether ticks have state and timing with ${recording}`);
      }
    },
  },
];
