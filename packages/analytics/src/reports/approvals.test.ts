import { backgroundWork } from '@holdfast/framework';
import { sessionFromLink } from '@holdfast/interface/session';
import { createManualClock, createScriptedModel } from '@holdfast/interface/session/testing';
import { describe, expect, it } from 'vitest';
import { reportApprovals, reportStoreApprovals } from '../index.js';
import { logOf, next, start, tool } from '../scene.fixture.js';

const NOON = Date.parse('2026-01-01T12:00:00Z');
const DAY = 86_400_000;
const refund = { calls: [{ toolName: 'refund', input: { amount: 90 } }] };
const delegate = (agent) => ({ calls: [{ toolName: 'agent', input: { agent, task: 'Go' } }] });

async function startShop(script, options) {
  const tools = [tool('refund', undefined, 'modify')];
  const scene = await start(script, { tools, clock: createManualClock(NOON), ...options });
  const link = await scene.app.createSession({ sessionId: 'shop', metadata: { tenant: 'acme' } });
  const shop = await sessionFromLink(link);

  const as = async (principal, sessionId = 'shop') =>
    sessionFromLink(
      await scene.app.openSession(sessionId, {}, { principal, access: 'drive', scope: { tenant: 'acme' } }),
    );

  async function ask() {
    const asked = next(shop, 'permission_request');
    const { completed } = await shop.submit('Go');
    return { ...(await asked), completed };
  }
  return { ...scene, shop, as, ask };
}

it('lists who decided each call and when, and leaves out what nobody decided', async () => {
  const { store, clock, shop, as, ask } = await startShop(Array(5).fill([refund, 'Done']).flat());

  for (const [principal, ...answer] of [
    ['ann', 'allow', { input: { amount: 90 } }],
    ['bob', 'deny', { reason: 'Too much', driverId: 'ann' }],
    ['cy', 'allow', { input: { amount: 20 } }],
  ]) {
    const { promptId, completed } = await ask();
    await clock.advance(DAY);
    await (await as(principal)).resolvePermission(promptId, ...answer);
    await completed;
  }
  (await ask()).completed.catch(() => {});
  await shop.abort();

  const approvals = reportApprovals(await logOf(store, 'shop'));
  expect(approvals).toMatchObject([
    { decision: 'approved', by: 'ann', toolName: 'refund', askedAt: NOON, at: NOON + DAY },
    { decision: 'denied', by: 'bob', driverId: 'ann', reason: 'Too much' },
    { decision: 'edited', by: 'cy', input: { amount: 90 }, editedInput: { amount: 20 } },
  ]);

  const day = { since: '2026-01-03', until: '2026-01-03' };
  expect(reportApprovals(await logOf(store, 'shop'), day)).toEqual([approvals[1]]);
  expect(await reportStoreApprovals(store, day)).toEqual({
    approvals: [{ ...approvals[1], sessionId: 'shop' }],
    skipped: [],
  });
});

describe('a request that is relayed through two subagents', () => {
  async function startChain(options) {
    const agent = (name, script) => ({ name, description: name, model: createScriptedModel(script) });
    const agents = [agent('child', [delegate('grandchild'), 'Done']), agent('grandchild', [refund, 'Done'])];
    const extensions = [backgroundWork({ agents })];
    const scene = await startShop([delegate('child'), 'Done'], { maxAgentDepth: 2, extensions, ...options });

    const prompt = await scene.ask();
    const [{ sessionId: grandchild }] = (await scene.store.list({ parentSessionId: prompt.from.sessionId })).sessions;
    const report = async (sessionIds) => (await reportStoreApprovals(scene.store, { sessionIds })).approvals;
    return { ...scene, ...prompt, grandchild, report };
  }

  it('counts once, for who answered at the top, whichever sessions are named or left', async () => {
    const { app, store, as, promptId, completed, grandchild, report } = await startChain();
    await (await as('ann')).resolvePermission(promptId, 'allow', { input: { amount: 20 } });
    await completed;
    await app.close();

    const expected = [{ sessionId: 'shop', by: 'ann', decision: 'edited', from: { agent: 'child' } }];
    for (const sessionIds of [undefined, ['shop'], [grandchild]])
      expect(await report(sessionIds)).toMatchObject(expected);
    expect(await report(['s'])).toEqual([]);

    await store.delete(grandchild);
    expect(await report()).toMatchObject(expected);
  });

  it('counts once, for who answered the subagent directly', async () => {
    const { as, promptId, completed, grandchild, report } = await startChain();
    await (await as('bob', grandchild)).resolvePermission(promptId, 'deny');
    await completed;

    expect(await report(['shop'])).toMatchObject([{ sessionId: grandchild, by: 'bob', decision: 'denied' }]);
  });

  it('counts once as expired when nobody answers', async () => {
    const { clock, completed, report } = await startChain({ promptTimeoutMs: 1000 });
    await clock.advance(1000);
    await completed;

    expect(await report()).toMatchObject([{ decision: 'expired', by: undefined }]);
  });

  it('counts once, when the session in the middle has only closed it', async () => {
    const { app, store, as, promptId, from, completed } = await startChain();
    await (await as('ann')).resolvePermission(promptId, 'allow');
    await completed;
    await app.close();

    const close = (entry) =>
      entry.type === 'prompt_resolved' ? { ...entry, resolution: { status: 'closed' } } : entry;
    async function* readCommits(sessionId, range) {
      for await (const commit of store.readCommits(sessionId, range))
        yield sessionId === from.sessionId ? { ...commit, entries: commit.entries.map(close) } : commit;
    }
    const raced = { list: (query) => store.list(query), load: (sessionId) => store.load(sessionId), readCommits };

    expect((await reportStoreApprovals(raced)).approvals).toMatchObject([{ sessionId: 'shop', by: 'ann' }]);
  });
});
