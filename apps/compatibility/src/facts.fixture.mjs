// What users can see of stored sessions. The generator writes it down, and the tests read it again and compare.
import { createApp } from '@holdfast/framework';

export async function collect(items) {
  const all = [];
  for await (const item of items) all.push(item);
  return all;
}

async function readPages(session) {
  const entries = [];
  let before;

  do {
    const page = await session.readHistory({ before, limit: 25 });
    entries.unshift(...page.entries);
    before = page.before;
  } while (before !== undefined);

  return entries;
}

/** The size of the context is left out, because it is an estimate that a later release may improve. */
function stateOf(session) {
  const { context: _estimate, ...state } = session.getState();
  const values = { mood: session.getValue('mood'), visits: session.getValue('visits') };

  return { ...state, values, grants: session.getSessionAllowedTools() };
}

async function indexesOf(store, session) {
  const sessionId = session.getSessionId();
  const [keys, blobs] = [{}, {}];

  for await (const commit of store.readCommits(sessionId)) {
    for (const { key } of commit.keys ?? []) keys[key] = (await store.findCommit(sessionId, key))?.seq;
    for (const hash of commit.blobs ?? []) blobs[hash] = Buffer.from(await session.readBlob(hash)).toString('base64');
  }

  return { keys, blobs };
}

/** The facts of every session in a store, by id. Reading them changes nothing. */
export async function readFacts(store) {
  const app = createApp({ store });
  const facts = {};

  try {
    for (const listing of (await store.list()).sessions) {
      const { sessionId } = listing;
      const session = await app.session({ sessionId, mode: 'observe' });

      facts[sessionId] = {
        listing,
        handOff: (await store.getHandOff(sessionId)) ?? null,
        state: stateOf(session),
        checkpoints: await session.listCheckpoints(),
        ...(await indexesOf(store, session)),
        history: await readPages(session),
      };
    }
  } finally {
    await app.close();
  }

  return facts;
}

/** What a bundle promises to carry of a session's facts: its name, its plan, and its messages without signatures. */
export function conversationOf({ state, history, blobs }) {
  const outline = ({ id, role, content }) => ({
    id,
    role,
    content: content.map(({ providerData: _, ...part }) => part),
  });
  const added = history.filter(({ type }) => ['user_message', 'agent_message', 'tool_end'].includes(type));
  const messages = added.map(({ message }) => message).filter(({ isDirect }) => !isDirect);
  const hashes = messages.flatMap(({ content }) => content.flatMap((part) => part.hash ?? []));

  return {
    name: state.name,
    summary: state.summary,
    plan: state.plan,
    messages: state.messages.map(outline),
    history: messages.map(outline),
    blobs: Object.fromEntries(hashes.map((hash) => [hash, blobs[hash]])),
  };
}
