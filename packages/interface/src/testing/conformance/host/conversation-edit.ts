import { assert, assertEqual } from '../suite.js';
import { assertRefused, linesOf, pluck } from './assertions.js';
import { callUnchecked } from './client.js';
import type { THostCases } from './context.js';
import { SAY } from './model-and-tools.js';

const FILE = { mediaType: 'image/png', data: new Uint8Array([1, 2, 3]) };

/** The cases for `ISessionConversationEdit`. */
export const conversationEditCases: THostCases = {
  'compact puts a summary in the place of older messages, and the log keeps them': async ({ create, model }) => {
    const { session, eventsOf } = await create();
    await session.send('apples');
    await session.send('pears');

    const { summary } = await session.compact({ instructions: 'Mind the fruit', targetTokens: 1 });
    assert(summary.includes('apples'), 'the model to get the messages');
    assert(summary.includes('Mind the fruit'), 'the model to get the instructions');
    assertEqual([session.getState().summary, session.getMessages()], [summary, []], 'the conversation');
    assertEqual([eventsOf('compact_start').length, eventsOf('compact').length], [1, 1], 'the number of events');
    assertEqual((await session.readHistory()).messages.length, 4, 'the number of messages in the log');
    assert(session.getContextState().summary > 0, 'the summary to take room');

    await session.send('plums');
    assert(JSON.stringify(model.requests.at(-1)?.messages).includes('apples'), 'the next request to have the summary');
  },

  'compact with nothing to summarise, or that fails, changes nothing': async ({ create }) => {
    const { session } = await create();
    await assertRefused(session, () => session.compact(), 'wrong_state', 'compacting an empty session');

    await session.send('hello');
    await assertRefused(session, () => session.compact({ targetTokens: 0 }), 'invalid_argument', 'a target of 0');

    const compactBlocked = (): Promise<unknown> => session.compact({ instructions: SAY.blocked });
    await assertRefused(session, compactBlocked, 'compaction_failed', 'a compaction that fails');
  },

  'compact waits for the running tick, and a second is refused meanwhile': async ({ create, release }) => {
    const { session, hold, waitFor } = await create();
    const { completed } = await hold();
    const compacting = Promise.allSettled([session.compact()]);
    await waitFor('compact_requested');
    await assertRefused(session, () => session.compact(), 'session_busy', 'a second compaction');

    release();
    assertEqual((await completed).response, 'Holding', 'the response');
    assertEqual([(await compacting)[0].status, session.getStats().compactionCount], ['fulfilled', 1], 'the compaction');
  },

  'clearHistory empties an idle conversation, and keeps the log and the usage': async ({ create, model, release }) => {
    const { session, hold, eventsOf } = await create();
    const { completed } = await hold();
    await assertRefused(session, () => session.clearHistory(), 'session_busy', 'clearing during a turn');

    release();
    const { usage, messages } = await completed;
    await session.clearHistory();
    assertEqual([session.getMessages(), session.getUsage()], [[], usage], 'the messages and the usage');
    assertEqual(pluck(eventsOf('branch_event'), 'kind'), ['clear'], 'the events');
    assertEqual((await session.readHistory()).messages, messages, 'the messages in the log');

    await session.send('afresh');
    assertEqual(model.requests.at(-1)?.messages.length, 1, 'the number of messages in the next request');
  },

  "loadHistory takes another session's messages, with their files and a summary": async ({ create }) => {
    const { messages } = await (await create()).session.send('hello', { attachments: [FILE] });
    const { session } = await create();
    await assertRefused(session, () => session.loadHistory(messages), 'invalid_argument', 'a missing file');

    await session.loadHistory(messages, { summary: 'Earlier', attachments: [FILE] });
    assertEqual([session.getState().summary, session.getMessages()], ['Earlier', messages], 'the conversation');

    const hash = messages[0]?.content.find((part) => part.type === 'file')?.hash ?? '';
    assertEqual([...(await session.readBlob(hash))], [...FILE.data], 'the file');

    await session.send('again');
    assertEqual(linesOf(session.getMessages()).slice(2), ['user: again', 'assistant: Echo: again'], 'what follows');
  },

  'loadHistory refuses bad messages, and a session that is busy or has a conversation': async ({ create }) => {
    const used = (await create()).session;
    const { messages } = await used.send('hello');
    await assertRefused(used, () => used.loadHistory(messages), 'wrong_state', 'loading over a conversation');

    const { session, link, hold } = await create();
    const loadMalformed = (): Promise<unknown> => callUnchecked(link, 'loadHistory', { messages: [{ role: 'cat' }] });
    await assertRefused(session, loadMalformed, 'invalid_argument', 'a malformed message');

    const twice = [...messages, ...messages];
    await assertRefused(session, () => session.loadHistory(twice), 'invalid_argument', 'repeated ids');

    await hold();
    await assertRefused(session, () => session.loadHistory(messages), 'session_busy', 'loading during a turn');
  },
};
