import { hashBlob } from '../../../base/bytes.js';
import { assert, assertEqual, assertRejects } from '../suite.js';
import { assertFields, linesOf, pluck } from './assertions.js';
import type { THostCases } from './context.js';
import { OTHER_MODEL, REPLY_USAGE, SAY } from './model-and-tools.js';

const EVERY_BYTE = Uint8Array.from({ length: 256 }, (_, byte) => byte);
const IMAGE = { mediaType: 'image/png', data: EVERY_BYTE, name: 'dot.png' };

/** The cases for `ISessionConversationRead`. */
export const conversationReadCases: THostCases = {
  'getMessages holds the whole conversation, also after the session is opened again': async ({ create, open }) => {
    const { session, sessionId } = await create();
    await session.send(SAY.think);
    await session.send(SAY.call('look'));

    const messages = session.getMessages();
    const call = ['user: call look a', 'assistant: ', 'tool: looked at a', 'assistant: Saw: looked at a'];
    assertEqual(linesOf(messages), ['user: think', 'assistant: Done', ...call], 'the conversation');

    await session.shutdown();
    assertEqual((await open(sessionId)).session.getMessages(), messages, 'the messages after opening again');
  },

  'getUsage and getStats add up every tick': async ({ create }) => {
    const { session } = await create();
    await session.send('one tick');
    const twoTicks = await session.send(SAY.call('look'));

    const { inputTokens, outputTokens } = REPLY_USAGE;
    const total = { inputTokens: 3 * inputTokens, outputTokens: 3 * outputTokens, modelCalls: 3 };
    assertEqual(twoTicks.usage.inputTokens, 2 * inputTokens, "the turn's input tokens");
    assertEqual(session.getUsage(), total, "the session's usage");

    const stats = session.getStats();
    assertFields(stats, { turnCount: 2, tickCount: 3, toolCallCount: 1, messageCount: 6 }, 'the counts');
    assertEqual(stats.tokenCount, total.inputTokens + total.outputTokens, 'the token count');
  },

  'readHistory pages back through every entry, once each': async ({ create }) => {
    const { session } = await create();
    for (const input of ['one', 'two', 'three']) await session.send(input);

    const pages = [await session.readHistory({ limit: 4 })];
    for (let before = pages[0]?.before; before !== undefined; before = pages[0]?.before) {
      assert(pages.length <= session.getState().seq, 'paging to reach the start of the log');
      pages.unshift(await session.readHistory({ before, limit: 4 }));
    }

    const numbers = pluck(pluck(pages, 'entries').flat(), 'seq');
    const expected = Array.from({ length: session.getState().seq }, (_, index) => index + 1);
    assert(pages.length > 1, 'the limit to split the log into pages');
    assertEqual(numbers, expected, 'the numbers of the entries');
    assertEqual(pluck(pages, 'messages').flat(), session.getMessages(), "the pages' messages");
  },

  'an attachment reaches the model, and readBlob gives its bytes back': async ({ create, model }) => {
    const { session } = await create();
    const hash = await hashBlob(EVERY_BYTE);
    const { messages } = await session.send('see this', { attachments: [IMAGE] });

    const files = messages[0]?.content.filter((part) => part.type === 'file');
    assertEqual(files, [{ type: 'file', hash, mediaType: 'image/png', size: 256, name: 'dot.png' }], 'the stored file');
    assertEqual([...(await session.readBlob(hash))], [...EVERY_BYTE], 'the bytes');

    const request = await model.waitForRequest(1);
    assertEqual([...(await request.readBlob(hash))], [...EVERY_BYTE], 'the bytes that the model can read');
  },

  'a blob is read only through a session that refers to it': async ({ create }) => {
    const [holder, other] = [await create(), await create()];
    await holder.session.send('see this', { attachments: [IMAGE] });

    await assertRejects(other.session.readBlob(await hashBlob(EVERY_BYTE)), 'blob_not_found', "another session's blob");
    await assertRejects(holder.session.readBlob('dot.png'), 'invalid_argument', 'a name that is not a hash');
  },

  "getContextState says what fills the active model's window": async ({ create }) => {
    const { session } = await create({ instructions: 'Be brief.' });
    const empty = session.getContextState();
    assert(empty.instructions > 0 && empty.tools > 0, 'instructions and tools to take room');
    assertFields(empty, { summary: 0, messages: 0, contextWindow: undefined }, 'the rest at first');

    await session.loadHistory([{ id: 'said', role: 'user', content: [{ type: 'text', text: 'hello' }] }]);
    await session.setModel(OTHER_MODEL.id);

    const { usedTokens, usedShare, instructions, tools, messages } = session.getContextState();
    assert(messages > 0, 'a message to take room');
    assertEqual(usedTokens, instructions + tools + messages, 'the total');
    assertEqual(usedShare, usedTokens / OTHER_MODEL.contextWindow, 'the share');
  },

  'getRecording has each request as the model got it, and its reply': async ({ create, model }) => {
    const { session } = await create({ recording: 'lightweight' });
    const { messages } = await session.send(SAY.call('look'));
    const { turnId } = await session.send('hello');

    const { ticks } = await session.getRecording();
    const sent = model.requests.map(({ readBlob: _readBlob, ...request }) => request);
    assertEqual(pluck(ticks, 'request'), sent, 'the requests');
    assertEqual(ticks[0]?.reply, messages[1], 'the first reply');
    assertEqual((await session.getRecording({ turnId })).ticks, ticks.slice(2), "one turn's ticks");
  },

  'nothing is recorded unless asked, and only full recording has state and timing': async ({ create }) => {
    const kept = { none: [], lightweight: [[false, false]], full: [[true, true]] };

    for (const recording of [undefined, 'lightweight', 'full'] as const) {
      const { session } = await create({ recording });
      await session.send('hello');

      const { ticks } = await session.getRecording();
      const extras = ticks.map(({ state, timing }) => [Boolean(state), Boolean(timing)]);
      assertEqual(extras, kept[recording ?? 'none'], `whether ticks have state and timing with ${recording}`);
    }
  },
};
