import { hashBlob } from '../../../base/bytes.js';
import { assert, assertEqual, assertRejects } from '../suite.js';
import { REPLY_USAGE, SAY } from './cast.js';
import { linesOf } from './outcomes.js';
import type { IHostCase } from './scene.js';

const EVERY_BYTE = Uint8Array.from({ length: 256 }, (_, byte) => byte);
const IMAGE = { mediaType: 'image/png', data: EVERY_BYTE, name: 'dot.png' };

/** The cases for `ISessionConversationRead`. */
export const conversationReadCases: IHostCase[] = [
  {
    name: 'getMessages holds the whole conversation, also after the session is opened again',
    async run({ create, open }): Promise<void> {
      const { session, sessionId } = await create();
      await session.send(SAY.think);
      await session.send(SAY.call('look'));

      const messages = session.getMessages();
      const call = ['user: call look a', 'assistant: ', 'tool: looked at a', 'assistant: Saw: looked at a'];
      assertEqual(linesOf(messages), ['user: think', 'assistant: Done', ...call], 'the conversation');

      await session.shutdown();
      assertEqual((await open(sessionId)).session.getMessages(), messages, 'the messages after opening again');
    },
  },
  {
    name: 'getUsage and getStats add up every tick',
    async run({ create }): Promise<void> {
      const { session } = await create();
      await session.send('one tick');
      const twoTicks = await session.send(SAY.call('look'));

      const { inputTokens, outputTokens } = REPLY_USAGE;
      const total = { inputTokens: 3 * inputTokens, outputTokens: 3 * outputTokens, modelCalls: 3 };
      assertEqual(twoTicks.usage.inputTokens, 2 * inputTokens, "the turn's input tokens");
      assertEqual(session.getUsage(), total, "the session's usage");

      const { turnCount, tickCount, toolCallCount, messageCount, tokenCount } = session.getStats();
      assertEqual(
        [turnCount, tickCount, toolCallCount, messageCount],
        [2, 3, 1, 6],
        'turns, ticks, calls and messages',
      );
      assertEqual(tokenCount, total.inputTokens + total.outputTokens, 'the token count');
    },
  },
  {
    name: 'readHistory pages back through every entry, once each',
    async run({ create }): Promise<void> {
      const { session } = await create();
      for (const input of ['one', 'two', 'three']) await session.send(input);

      const pages = [await session.readHistory({ limit: 4 })];
      for (let before = pages[0]?.before; before !== undefined; before = pages[0]?.before) {
        assert(pages.length <= session.getState().seq, 'paging to reach the start of the log');
        pages.unshift(await session.readHistory({ before, limit: 4 }));
      }

      const numbers = pages.flatMap((page) => page.entries).map(({ seq }) => seq);
      const expected = Array.from({ length: session.getState().seq }, (_, index) => index + 1);
      assert(pages.length > 1, 'the limit to split the log into pages');
      assertEqual(numbers, expected, 'the numbers of the entries');
      assertEqual(
        pages.flatMap((page) => page.messages),
        session.getMessages(),
        "the pages' messages",
      );
    },
  },
  {
    name: 'an attachment reaches the model, and readBlob gives its bytes back',
    async run({ create, model }): Promise<void> {
      const { session } = await create();
      const hash = await hashBlob(EVERY_BYTE);
      const { messages } = await session.send('see this', { attachments: [IMAGE] });

      const files = messages[0]?.content.filter((part) => part.type === 'file');
      assertEqual(
        files,
        [{ type: 'file', hash, mediaType: 'image/png', size: 256, name: 'dot.png' }],
        'the stored file',
      );
      assertEqual([...(await session.readBlob(hash))], [...EVERY_BYTE], 'the bytes');

      const request = await model.waitForRequest(1);
      assertEqual([...(await request.readBlob(hash))], [...EVERY_BYTE], 'the bytes that the model can read');
    },
  },
  {
    name: 'a blob is read only through a session that refers to it',
    async run({ create }): Promise<void> {
      const [holder, other] = [await create(), await create()];
      await holder.session.send('see this', { attachments: [IMAGE] });

      await assertRejects(
        other.session.readBlob(await hashBlob(EVERY_BYTE)),
        'blob_not_found',
        "another session's blob",
      );
      await assertRejects(holder.session.readBlob('dot.png'), 'invalid_argument', 'a name that is not a hash');
    },
  },
];
