import { FOLD_VERSION, fold, getWake, initialState, restoreSession } from '@holdfast/interface/log';
import { createModelError, textOf } from '@holdfast/interface/model';
import { isHoldfastError, toJson } from '@holdfast/interface/session';
import { suspend } from '@holdfast/interface/tool';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { afterCrash, commitsOf, entriesIn, startSession, tool } from '../testing/harness.fixture.js';

const callName = fc.constantFrom('look', 'fetch', 'pay', 'pay', 'ask', 'nap', 'missing');
const plan = fc.array(fc.array(callName, { minLength: 1, maxLength: 3 }), { maxLength: 2 });
const action = fc.oneof(
  { weight: 3, arbitrary: fc.record({ type: fc.constant('submit'), plan, coalesce: fc.boolean() }) },
  { weight: 4, arbitrary: fc.record({ type: fc.constant('answer'), allow: fc.boolean() }) },
  { weight: 3, arbitrary: fc.record({ type: fc.constantFrom('inject', 'abort', 'cancelQueue', 'time') }) },
);

/** Each action comes after some rounds of promises, so that it lands anywhere in the session's work. */
const scenario = fc.array(fc.tuple(action, fc.nat(60)), { minLength: 4, maxLength: 12 });

/** Follows the plan in the last message from the user. Every seventh request fails part-way. */
function followPlan({ messages }, index) {
  if (index % 7 === 3) return { text: 'Void', error: createModelError('Busy.', { retryable: true }) };

  const start = messages.findLastIndex((message) => message.role === 'user');
  const ticksDone = messages.slice(start).filter((message) => message.role === 'assistant').length;
  const names = JSON.parse(textOf(messages[start]))[ticksDone] ?? [];
  return { thinking: 'Hm', text: ['On ', 'it'], calls: names.map((toolName) => ({ toolName, id: 'repeated' })) };
}

/** Notes each run of a tool, with how many commits were stored when it began. */
async function startWorld(options = {}) {
  const runs = [];
  const noted = (name, result) => async (_input, context) => {
    runs.push({ name, callId: context.callId, commitCount: (await commitsOf(world.store)).length });
    return result(context);
  };

  const resume = () => 'resumed';
  const tools = [
    tool(
      'look',
      'inspect',
      noted('look', () => 'seen'),
    ),
    tool(
      'fetch',
      'inspect',
      noted('fetch', () => 'fetched'),
      { replay: 'safe' },
    ),
    tool(
      'pay',
      'execute',
      noted('pay', () => 'paid'),
    ),
    tool(
      'ask',
      'inspect',
      noted('ask', () => suspend({ type: 'ask', question: 'Well?' })),
      { resume },
    ),
    tool(
      'nap',
      'inspect',
      noted('nap', ({ now }) => suspend({ type: 'time', until: now() + 500 })),
      { resume },
    ),
  ];

  const world = await startSession(followPlan, { ...options, tools });
  return { ...world, runs };
}

function answer(session, prompt, allow) {
  if (prompt.type === 'ask_request') return session.resolveAsk(prompt.promptId, 'Yes');
  return session.resolvePermission(prompt.promptId, allow ? 'allow' : 'deny');
}

function perform({ session, clock }, step) {
  const [prompt] = session.getOpenPrompts();

  if (step.type === 'submit')
    return session.submit(JSON.stringify(step.plan), { coalesceKey: step.coalesce ? 'k' : undefined });
  if (step.type === 'answer') return prompt && answer(session, prompt, step.allow);
  if (step.type === 'inject') return session.inject('[["pay"]]');
  return step.type === 'time' ? clock.advance(1000) : session[step.type]();
}

async function runToEnd({ session, clock }) {
  for (let round = 0; session.isRunning() || session.getQueue().length > 0; round++) {
    expect(round, 'rounds without coming to an end').toBeLessThan(200);
    for (const prompt of session.getOpenPrompts()) await answer(session, prompt, true);
    await clock.advance(1000);
  }
}

async function generateLog(steps) {
  const world = await startWorld();

  for (const [step, rounds] of steps) {
    for (let round = 0; round < rounds; round++) await undefined;
    await perform(world, step)?.catch((error) => {
      if (!isHoldfastError(error, 'session_idle', 'prompt_settled')) throw error;
    });
  }

  await runToEnd(world);
  return world;
}

const idsOf = (entries, type, field) =>
  entries
    .filter((entry) => entry.type === type)
    .map((entry) => entry[field])
    .sort();

async function checkPrefix(original, count) {
  const store = await afterCrash(original.store, { count });
  const before = await entriesIn(store);
  const { state } = await restoreSession(store, (await store.load('s')).record);
  expect((await store.list()).sessions[0].wakeAt, 'the wake time in the listing').toBe(getWake(state));

  const world = await startWorld({ store });
  expect(world.session.getOpenPrompts(), 'the prompts after the restart').toEqual(state.ledger.prompts);
  await runToEnd(world);

  const entries = await entriesIn(store);
  expect(entries.slice(0, before.length)).toEqual(before);
  expect(idsOf(entries, 'turn_end', 'turnId'), 'one outcome a turn').toEqual(idsOf(entries, 'turn_queued', 'turnId'));
  expect(idsOf(entries, 'prompt_resolved', 'promptId'), 'one answer a prompt').toEqual(
    [...idsOf(entries, 'permission_request', 'promptId'), ...idsOf(entries, 'ask_request', 'promptId')].sort(),
  );

  const runs = [...original.runs.filter((run) => run.commitCount <= count), ...world.runs];
  const unsafe = runs.filter((run) => run.name !== 'fetch').map((run) => run.callId);
  expect(unsafe, 'no second run').toEqual([...new Set(unsafe)]);

  const allowed = entries.filter((entry) => entry.resolution?.answer === 'allow').map((entry) => entry.callId);
  expect(
    runs.filter((run) => run.name === 'pay' && !allowed.includes(run.callId)),
    'unapproved runs',
  ).toEqual([]);

  const next = await world.session.submit('[]');
  await runToEnd(world);
  expect((await next.completed).response).toBe('On it');
  expect(world.model.rejections, 'invalid requests').toEqual([]);
}

it('keeps guarantees 1 to 4 when any prefix of any log is reopened', async () => {
  const types = new Set();

  await fc.assert(
    fc.asyncProperty(scenario, async (steps) => {
      const original = await generateLog(steps);
      const commits = await commitsOf(original.store);
      for (const entry of await entriesIn(original.store)) types.add(entry.type);

      await Promise.all(commits.map((_commit, index) => checkPrefix(original, index + 1)));
    }),
    { seed: 20_261_225, numRuns: 30 },
  );

  expect([...types]).toEqual(expect.arrayContaining(['retry', 'turn_steered', 'tool_resumed', 'permission_request']));
});

it('restores from a snapshot at any commit the state that the whole log folds to', async () => {
  await fc.assert(
    fc.asyncProperty(scenario, async (steps) => {
      const { store } = await generateLog(steps);
      const { header } = (await store.load('s')).record;
      const commits = await commitsOf(store);
      const whole = fold(initialState(header), await entriesIn(store));

      let state = initialState(header);
      for (const [index, commit] of commits.entries()) {
        state = fold(state, commit.entries);
        const snapshot = { seq: commit.seq, commitId: commit.id, foldVersion: FOLD_VERSION, state: toJson(state) };
        const restored = await restoreSession(store, { header, snapshot, commits: commits.slice(index + 1) });

        expect(restored.snapshotSeq).toBe(state.seq);
        expect(restored.state).toEqual(whole);
      }
    }),
    { seed: 7, numRuns: 15 },
  );
});
