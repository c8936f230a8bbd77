import { expect, it } from 'vitest';
import { MemorySessionStore } from '../index.js';
import { commitsOf, never, startApp, startSession } from '../testing/harness.fixture.js';

it('finishes a stored turn whose outputSchema has a keyword that cannot be read, and checks the rest', async () => {
  const { session, store } = await startSession(never);
  await session.submit('Go', { turnId: 't', outputSchema: { type: 'string', maxLength: 3 } });

  const commits = JSON.parse(JSON.stringify(await commitsOf(store)).replace('"maxLength":3', '"maxLength":"3"'));
  const stored = new MemorySessionStore();
  const writes = commits.map((commit) => ({ commit }));
  await (await stored.create((await store.load('s')).record.header, writes)).close();

  const { app } = startApp(['1', '"long text"'], { store: stored });
  const turn = await (await app.session({ sessionId: 's' })).getTurn('t');
  expect((await turn.completed).output).toBe('long text');
});
