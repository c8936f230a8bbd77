import { eraseFor, hostAs } from '@holdfast/interface/host';
import { textOf } from '@holdfast/interface/model';
import { defineValue, sessionFromLink } from '@holdfast/interface/session';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { z } from 'zod';
import { MemorySessionStore } from '../index.js';
import {
  calls,
  commitsOf,
  deferred,
  entriesIn,
  nextEvent,
  nextPrompt,
  nextRound,
  stall,
  startApp,
  startSession,
  tool,
} from '../testing/harness.fixture.js';
import { CORE, plant, secrets, takeTurns } from '../testing/planted.fixture.js';

const CARD = '4111111111111111';
const texts = [CARD];
const echo = ({ messages }) => `Heard ${textOf(messages.at(-1))}`;

async function everythingIn(store) {
  const { sessions } = await store.list();
  const pieces = [JSON.stringify(sessions)];

  for (const { sessionId } of sessions) {
    const commits = await commitsOf(store, sessionId);
    pieces.push(JSON.stringify([(await store.load(sessionId)).record, commits]));
    for (const hash of commits.flatMap(({ blobs = [] }) => blobs))
      pieces.push(Buffer.from(await store.getBlob(sessionId, hash)).toString());
  }
  return pieces.join('\n');
}

test('a text that was planted everywhere is nowhere, and every session goes on', async () => {
  const holds = async (secret) => {
    const store = new MemorySessionStore();
    const { sessionId } = await plant(store, secret);
    const before = await everythingIn(store);
    const erase = (dryRun) => eraseFor(undefined, { store }, sessionId, { texts: [secret], dryRun });

    const planned = await erase(true);
    expect(await everythingIn(store)).toBe(before);
    expect(await erase(false)).toEqual(planned);
    expect([planned.isComplete, planned.sessions.length]).toEqual([true, 4]);
    expect((await everythingIn(store)).match(new RegExp(`.{0,80}${CORE}`, 'g'))).toBeNull();
    expect(await erase(false)).toEqual({ sessions: [], problems: [], isComplete: true });

    const { ran, requests } = await takeTurns(store);
    expect([ran, JSON.stringify(requests).includes(CORE)]).toEqual([[], false]);
  };
  await fc.assert(fc.asyncProperty(secrets, holds), { seed: 21, numRuns: 6, endOnFailure: true });
});

test('an open session keeps its handles, which resync, and the log says who erased how much', async () => {
  const admin = { principal: 'owner', access: 'admin' };
  const { app, store, model } = startApp((request) => ({ thinking: 'Signed.', text: echo(request) }));
  const session = await sessionFromLink(await app.createSession({ sessionId: 's' }, admin));
  const observer = await app.session({ sessionId: 's', mode: 'observe' });
  await session.send('Hello');
  await session.send(`Use ${CARD}`, { turnId: 't' });

  const resynced = nextEvent(observer, 'resync');
  const { sessions } = await app.erase('s', { texts }, admin);
  await resynced;

  expect(observer.getMessages().map(textOf)).toEqual(['Hello', 'Heard Hello', 'Use [erased]', 'Heard Use [erased]']);
  expect((await entriesIn(store)).at(-1)).toMatchObject({ type: 'erasure', by: 'owner', count: sessions[0].count });
  expect((await session.send('Again', { turnId: 't' })).response).toBe('Heard Use [erased]');

  await session.send('More');
  const replies = model.requests.at(-1).messages.filter(({ role }) => role === 'assistant');
  expect(replies.map(({ content }) => content[0].type)).toEqual(['thinking', 'text']);
});

test('a reply that is being written is asked for again, without the text', async () => {
  const { app, session, model, store } = await startSession([{ text: CARD, hang: true }, echo]);
  const turn = await session.submit(`Use ${CARD}`);
  await model.waitForRequest(1);

  await app.erase('s', { texts });
  expect((await turn.completed).response).toBe('Heard Use [erased]');
  expect(await everythingIn(store)).not.toContain(CARD);
});

test('a tool that is running finishes once, and its result is erased too', async () => {
  const [started, gate] = [deferred(), deferred()];
  const tools = [tool('look', 'inspect', () => started.resolve() ?? gate.promise)];
  const { app, session, clock } = await startSession([calls('look'), 'Done.'], { tools, graceMs: 1000 });
  const turn = await session.submit(`Use ${CARD}`);
  await started.promise;

  const waitsForTool = deferred();
  vi.spyOn(clock, 'setTimer').mockImplementationOnce(() => waitsForTool.resolve() ?? (() => {}));
  const erasing = app.erase('s', { texts });
  await waitsForTool.promise;
  gate.resolve({ card: Number(CARD) });

  expect((await erasing).isComplete).toBe(true);
  expect((await turn.completed).messages[2]).toMatchObject({ status: 'ok', content: [{ text: '{"card":[erased]}' }] });
});

test('a call that waits for approval never runs on altered arguments, and one that is unchanged still waits', async () => {
  const paid = [];
  const tools = [tool('pay', 'modify', (input) => paid.push(input))];
  const script = [{ calls: [{ card: CARD }, { card: 'other' }].map((input) => ({ toolName: 'pay', input })) }, 'Done.'];
  const { app, session } = await startSession(script, { tools });
  const turn = await session.submit('Pay');
  const first = await nextPrompt(session);

  const asked = nextEvent(session, 'permission_request');
  await app.erase('s', { texts });
  await expect(session.resolvePermission(first.promptId, 'allow')).rejects.toMatchObject({ code: 'prompt_settled' });
  await session.resolvePermission((await asked).promptId, 'allow');

  expect((await turn.completed).messages[2].status).toBe('not_started');
  expect(paid).toEqual([{ card: 'other' }]);
});

test('a message goes with its files and its copies, and the same words elsewhere stay', async () => {
  const said = 'Please look at my medical record';
  const { app, session, store } = await startSession(() => 'Yes.');
  const attachments = [{ mediaType: 'image/png', name: 'scan.png', data: 'AQID' }];
  const { messages } = await session.send(said, { attachments });
  await session.send('Yes.');
  const fork = await session.fork();
  const stranger = await app.session({ sessionId: 'unrelated' });
  await stranger.send(said);

  await app.erase('s', { messageIds: messages.map(({ id }) => id) });

  for (const each of [session, fork])
    expect(each.getMessages().map(textOf)).toEqual(['[erased]', '[erased]', 'Yes.', 'Yes.']);
  await expect(fork.readBlob(messages[0].content[1].hash)).rejects.toMatchObject({ code: 'blob_not_found' });
  expect(textOf(stranger.getMessages()[0])).toBe(said);

  await app.deleteSession('unrelated');
  expect(await everythingIn(store)).not.toMatch(/medical|scan\.png/);
  await expect(app.erase('s', { messageIds: ['none'] })).rejects.toMatchObject({ code: 'invalid_argument' });
});

test('an attachment goes from the owner’s sessions and from a fork by staff, and no other customer’s', async () => {
  const as = (principal, rest) => ({ principal, access: 'drive', metadata: { tenant: 'acme' }, ...rest });
  const { app } = startApp(() => 'Seen.');
  const sessions = [];

  for (const principal of ['ann', 'ann', 'bob']) {
    sessions.push(await sessionFromLink(await app.createSession({}, as(principal))));
    await sessions.at(-1).send('Look', { attachments: [{ mediaType: 'image/png', data: 'AQID' }] });
  }
  const sessionId = sessions[0].getSessionId();
  const staff = as('staff', { scope: { tenant: 'acme' } });
  sessions.push(await (await sessionFromLink(await app.openSession(sessionId, {}, staff))).fork());
  const hashes = [sessions[0].getMessages()[0].content[1].hash];

  await expect(app.erase(sessionId, { hashes }, staff)).rejects.toMatchObject({ code: 'forbidden' });
  await expect(app.erase(sessionId, { hashes }, as('bob', { access: 'admin' }))).rejects.toMatchObject({
    code: 'session_not_found',
  });
  await app.erase(sessionId, { hashes });

  expect(sessions.map((each) => each.getMessages()[0].content[1].mediaType)).toEqual([
    'text/plain',
    'text/plain',
    'image/png',
    'text/plain',
  ]);
  expect((await sessions[0].send('And now?')).response).toBe('Seen.');
});

test('a session that another process holds, and an id that holds the text, are named', async () => {
  const { app, session, store } = await startSession(echo, {
    permissions: { deny: [`pay(${CARD})`] },
    tools: [tool('pay', 'modify', undefined, { subjects: () => [] })],
  });
  await session.send(CARD, { turnId: `turn-${CARD}` });
  await (await startApp(echo, { store }).app.session({ sessionId: 'held' })).send(CARD);

  const result = await app.erase('s', { texts });
  expect(result).toMatchObject({
    isComplete: false,
    problems: [{ sessionId: 'held', error: { code: 'session_locked' } }],
  });
  expect(result.sessions[0].kept).toEqual(
    expect.arrayContaining([expect.stringMatching(/in turnId$/), expect.stringMatching(/deny$/)]),
  );
  expect(JSON.stringify(result)).not.toContain(CARD);
});

test('a word that the log is made of is erased only where someone wrote it, and a spoilt value is its default', async () => {
  const mail = defineValue({ name: 'mail', scope: 'ledger', schema: z.email(), default: 'no@example.com' });
  const { app, session } = await startSession(echo, { extensions: [{ name: 'mail', values: [mail] }] });
  await session.send('The assistant completed it');
  await session.setValue(mail, 'assistant@example.com');

  await app.erase('s', { texts: ['assistant', 'completed'] });
  expect(session.getMessages()[1]).toMatchObject({
    role: 'assistant',
    content: [{ text: 'Heard The [erased] [erased] it' }],
  });
  expect(session.getValue(mail)).toBe('no@example.com');
});

test.each([[{}], [{ texts: ['  '] }], [{ texts: ['a b c'] }], [{ texts: ['erased'] }], [{ texts: [/(a+)+$/] }]])(
  '%o is refused',
  async (request) => {
    const { app } = await startSession([]);
    await expect(app.erase('s', request)).rejects.toMatchObject({ code: 'invalid_argument' });
  },
);

test('other messages with the same words stay, and a retry and a summary of the erased one go', async () => {
  const said = 'Please run the tests again';
  const { app, session, store } = await startSession(({ instructions }) =>
    instructions ? `They said: ${said} for Ann` : 'Done.',
  );
  await session.send(`${said} for Ann on Windows`);
  const { turnId } = await session.send(`${said} for Ann`);
  const { messages } = await (await session.retry(turnId)).completed;
  await session.compact({ targetTokens: 1 });

  await app.erase('s', { messageIds: [messages[0].id] });
  expect(new Set((await everythingIn(store)).match(/Please run[^"]*/g))).toEqual(
    new Set([`${said} for Ann on Windows`]),
  );
});

test('a process and a shell line that run on through an erasure do not bring the text back', async () => {
  const gate = deferred();
  async function run({ onOutput }) {
    onOutput?.(CARD);
    await gate.promise;
    return { output: CARD, exitCode: 0, timedOut: false };
  }
  const { app, session, store } = await startSession(() => 'Seen.', {
    extensions: [{ name: 'shell', shell: { run } }],
  });
  const line = session.executeBash(`pay ${CARD}`);
  await session.startBackgroundTask({ kind: 'process', command: 'serve' });
  const ended = session.waitBackgroundTasks();

  await app.erase('s', { texts });
  gate.resolve();
  expect((await line).output).toBe('[erased]');
  expect(await ended).toMatchObject([{ status: 'completed' }]);
  expect(await everythingIn(store)).not.toContain(CARD);
});

test('a fork that is made during an erasure is erased too', async () => {
  const { app, session, store } = await startSession(echo);
  await session.send(CARD);

  const planning = stall(store, 'load');
  const erasing = app.erase('s', { texts });
  await planning.entered;
  const afterListing = stall(store, 'load');
  planning.gate.resolve();
  await afterListing.entered;
  await session.fork();
  afterListing.gate.resolve();

  expect((await erasing).sessions).toHaveLength(2);
  expect(await everythingIn(store)).not.toContain(CARD);
});

test('an erasure waits for a fork that has read the text and is not stored yet', async () => {
  const { app, session, store } = await startSession(echo);
  await session.send(CARD);

  const creating = stall(store, 'create');
  const forking = session.fork().catch((error) => error);
  await creating.entered;
  const erased = nextEvent(session, 'erasure');
  const erasing = app.erase('s', { texts });
  await erased;
  // This one finds nothing in the origin.
  const again = app.erase('s', { texts }).then(() => everythingIn(store));
  for (let round = 0; round < 50; round++) await nextRound();
  creating.gate.resolve();

  expect(await again).not.toContain(CARD);
  expect(await forking).toMatchObject({ code: 'session_busy' });
  expect((await erasing).isComplete).toBe(true);
  expect(await everythingIn(store)).not.toContain(CARD);
});

/** Makes the next placeholder wait before it becomes a fork, or fail there. */
function beforeFilling(store, act) {
  const create = store.create.bind(store);

  vi.spyOn(store, 'create').mockImplementationOnce(async (...args) => {
    const writer = await create(...args);
    return { close: () => writer.close(), rewrite: (...log) => act().then(() => writer.rewrite(...log)) };
  });
}

test('an erasure is not complete while another process is about to fill a fork', async () => {
  const { app, session, store } = await startSession(echo);
  await session.send(CARD);
  const other = startApp(echo, { store }).app;
  const observer = await other.session({ sessionId: 's', mode: 'observe' });

  const [entered, gate] = [deferred(), deferred()];
  beforeFilling(store, async () => [entered.resolve(), await gate.promise]);
  const forking = observer.fork();
  await entered.promise;

  expect((await app.erase('s', { texts })).problems).toMatchObject([{ error: { code: 'session_locked' } }]);
  gate.resolve();
  await forking;
  await other.close();

  expect(await app.erase('s', { texts })).toMatchObject({
    isComplete: true,
    sessions: [{ count: expect.any(Number) }],
  });
  expect(await everythingIn(store)).not.toContain(CARD);
});

const ALICE = { principal: 'alice', access: 'chat' };
const STAFF = { principal: 'staff', access: 'admin', scope: { tenant: 'a' } };

/** Alice's session `s`, which has the card in its conversation and in its metadata. */
async function startAlices() {
  const { app, store } = startApp(echo);
  await hostAs(app, { principal: 'alice', access: 'admin' }).createSession({
    sessionId: 's',
    metadata: { tenant: 'a', card: CARD },
  });
  await (await app.session({ sessionId: 's' })).send(CARD);
  return { app, store };
}

test("a fork that was cut off is not its owner's and holds no text, and a retry finishes it", async () => {
  const { app, store } = await startAlices();
  const link = await app.openSession('s');
  const retry = () => link.call('fork', {}, { requestId: 'once' });

  beforeFilling(store, () => Promise.reject(new Error('The disk is full')));
  await expect(retry()).rejects.toThrow('The disk is full');
  for (const host of [app, hostAs(app, ALICE)])
    expect((await host.listSessions()).sessions).toMatchObject([{ sessionId: 's' }]);
  expect((await eraseFor(undefined, { store }, 's', { texts, dryRun: true })).sessions).toMatchObject([
    { sessionId: 's' },
  ]);

  const [first, second] = await Promise.all([retry(), retry()]);
  expect([second, await retry()]).toEqual([first, first]);
  const row = { preview: CARD, owner: 'alice', metadata: { tenant: 'a', card: CARD } };
  expect((await store.list()).sessions).toMatchObject([row, row]);
});

test("an erasure by staff sees the fork that a customer's process is about to fill, and one in another scope does not", async () => {
  const { app, store } = await startAlices();
  const metadata = { tenant: 'b' };
  await hostAs(app, { principal: 'alice', access: 'admin' }).createSession({ sessionId: 'b', metadata });
  const observer = await startApp(echo, { store }).app.session({ sessionId: 's', mode: 'observe' });

  const [entered, gate] = [deferred(), deferred()];
  beforeFilling(store, async () => [entered.resolve(), await gate.promise]);
  const forking = observer.fork();
  await entered.promise;

  expect((await hostAs(app, { ...STAFF, scope: metadata }).erase('b', { texts })).isComplete).toBe(true);
  expect((await hostAs(app, STAFF).erase('s', { texts })).problems).toMatchObject([
    { error: { code: 'session_locked' } },
  ]);
  gate.resolve();
  await forking;
});

test('a fork that another process begins after an erasure has ended stores no text, and its retry is kept', async () => {
  const { app, store } = await startAlices();
  const observer = await startApp(echo, { store }).app.openSession('s', { mode: 'observe' });
  const created = vi.spyOn(store, 'create');
  const deleted = vi.spyOn(store, 'delete');

  const creating = stall(store, 'create');
  const forking = observer.call('fork', {}, { requestId: 'once' });
  await creating.entered;
  expect((await app.erase('s', { texts })).isComplete).toBe(true);
  creating.gate.resolve();

  await expect(forking).rejects.toMatchObject({ code: 'session_busy' });
  expect(JSON.stringify(created.mock.calls)).not.toContain(CARD);

  const { sessionId } = await (await app.openSession('s')).call('fork', {}, { requestId: 'once' });
  expect([sessionId, deleted.mock.calls]).toEqual([created.mock.calls[0][0].sessionId, []]);
  expect((await store.list({ owner: 'alice' })).sessions).toHaveLength(2);
  expect(await everythingIn(store)).not.toContain(CARD);
});

test.each([
  ['its origin', 's', () => undefined],
  [
    'its origin, once it has been opened',
    's',
    async (app, store) => app.openSession((await store.list({ owner: '@app' })).sessions[0].sessionId),
  ],
  [
    "another of the owner's sessions, once the origin is deleted",
    'other',
    (app, store) => app.close().then(() => store.delete('s')),
  ],
])('what a crash left beside a placeholder is found through %s', async (_how, through, meanwhile) => {
  const { app, store } = await startAlices();
  const metadata = { tenant: 'a' };
  await hostAs(app, { principal: 'alice', access: 'admin' }).createSession({ sessionId: 'other', metadata });
  beforeFilling(store, () => Promise.reject(new Error('Cut off')));
  await expect((await app.openSession('s')).call('fork', {})).rejects.toThrow('Cut off');
  await meanwhile(app, store);

  vi.spyOn(store, 'readLeftovers').mockImplementation(async function* (id) {
    if (id.startsWith('fork-')) yield { location: 'log.tmp', text: CARD };
  });
  for (const caller of [undefined, { principal: 'alice', access: 'admin' }, STAFF]) {
    const { sessions } = await eraseFor(caller, { store }, through, { texts, dryRun: true });
    expect(sessions).toContainEqual(expect.objectContaining({ places: ['log.tmp'] }));
  }
});

test('a placeholder that becomes a fork while an erasure reads it loses the text in its metadata', async () => {
  const { app, store } = startApp(echo);
  await app.session({ sessionId: 's', metadata: { card: CARD } });
  const other = startApp(echo, { store }).app;
  const observer = await other.openSession('s', { mode: 'observe' });

  const [entered, gate] = [deferred(), deferred()];
  beforeFilling(store, async () => [entered.resolve(), await gate.promise]);
  const forking = observer.call('fork', {});
  await entered.promise;

  // The fork lands between the header and the commits of the last look, which is the one after the origin is clean.
  const load = store.load.bind(store);
  vi.spyOn(store, 'load').mockImplementation(async (id) => {
    const outcome = await load(id);
    if (id !== 's' && (await load('s')).record.header.metadata.card !== CARD) {
      gate.resolve();
      await forking;
      await other.close();
    }
    return outcome;
  });

  expect((await app.erase('s', { texts })).isComplete).toBe(true);
  expect(await everythingIn(store)).not.toContain(CARD);
});

test('deleting a session removes its forks that were cut off, and not one that is being stored', async () => {
  const { app, store } = await startAlices();
  const observer = await startApp(echo, { store }).app.openSession('s', { mode: 'observe' });
  beforeFilling(store, () => Promise.reject(new Error('Cut off')));
  await expect(observer.call('fork', {})).rejects.toThrow('Cut off');

  const [entered, gate] = [deferred(), deferred()];
  beforeFilling(store, async () => [entered.resolve(), await gate.promise]);
  const forking = observer.call('fork', {});
  await entered.promise;
  await app.deleteSession('s', { principal: 'alice', access: 'drive' });
  gate.resolve();

  const { sessionId } = await forking;
  expect((await store.list()).sessions).toMatchObject([{ sessionId, owner: 'alice' }]);
});

test("an erasure of the app's own sessions does not meet a customer's fork", async () => {
  const { app, store } = await startAlices();
  await app.createSession({ sessionId: 'own' });
  const [entered, gate] = [deferred(), deferred()];
  beforeFilling(store, async () => [entered.resolve(), await gate.promise]);
  const forking = (await app.openSession('s')).call('fork', {});
  await entered.promise;

  const result = await eraseFor(undefined, { store }, 'own', { texts });
  gate.resolve();
  await forking;
  expect(result).toEqual({ sessions: [], problems: [], isComplete: true });
});

test("a customer's erasure leaves a placeholder that has become staff's fork since it was listed", async () => {
  const { app, store } = await startAlices();
  const [entered, gate] = [deferred(), deferred()];
  beforeFilling(store, async () => [entered.resolve(), await gate.promise]);
  const forking = (await app.openSession('s', {}, STAFF)).call('fork', {});
  await entered.promise;

  const listed = await store.list({ owner: '@app' });
  gate.resolve();
  await forking;
  vi.spyOn(store, 'list').mockResolvedValueOnce(listed);

  const { sessions } = await app.erase('s', { texts }, { principal: 'alice', access: 'admin' });
  expect(sessions).toMatchObject([{ sessionId: 's' }]);
});

test('a search gives no fork under the row of its placeholder', async () => {
  const { app, store } = await startAlices();
  const [entered, gate] = [deferred(), deferred()];
  beforeFilling(store, async () => [entered.resolve(), await gate.promise]);
  const forking = (await app.openSession('s')).call('fork', {});
  await entered.promise;

  const listed = await store.list();
  gate.resolve();
  await forking;
  vi.spyOn(store, 'search').mockResolvedValueOnce(listed);
  expect((await app.searchSessions({ text: CARD })).sessions).toMatchObject([{ sessionId: 's' }]);
});

test('a store that cannot erase gets a fork in one step, and once', async () => {
  const { app, store } = await startAlices();
  store.readLeftovers = undefined;
  const created = vi.spyOn(store, 'create');
  const link = await app.openSession('s');
  const retry = () => link.call('fork', {}, { requestId: 'once' });

  expect(await retry()).toEqual(await retry());
  expect(created.mock.calls[0]).toMatchObject([{ owner: 'alice' }, [{ commit: { seq: 1 } }]]);
});

test('an observer cannot fork what another process has erased since', async () => {
  const { app, session, store } = await startSession(echo);
  await session.send(CARD);
  const observer = await startApp(echo, { store }).app.session({ sessionId: 's', mode: 'observe' });

  await app.erase('s', { texts });
  await expect(observer.fork()).rejects.toMatchObject({ code: 'session_busy' });
  expect(await everythingIn(store)).not.toContain(CARD);
});

test('a short message that is erased through a fork goes from its origin and from recordings', async () => {
  const beforeRequest = (request) => ({
    ...request,
    messages: request.messages.map((message) => ({
      ...message,
      content: [...message.content, { type: 'text', text: 'Hi' }],
    })),
  });
  const { app, session, store } = await startSession(['Fine.'], {
    recording: 'full',
    extensions: [{ name: 'adds', hooks: { beforeRequest } }],
  });
  const { messages } = await session.send(CARD);

  await app.erase((await session.fork()).getSessionId(), { messageIds: [messages[0].id] });
  expect(await everythingIn(store)).not.toContain(CARD);
});

test('what a cut has left of a text goes, and a start that many texts share stays', async () => {
  const key = 'sk-proj-Abc123456789';
  const { app, session } = await startSession(['Fine.']);
  await session.send(`Like sk-proj-… as in sk-proj-Abc1234… or sk-proj-A\n[9 characters left out]\n3456789 ok`);

  await app.erase('s', { texts: [key] });
  expect(textOf(session.getMessages()[0])).toBe(
    'Like sk-proj-… as in [erased]… or [erased]\n[9 characters left out]\n[erased] ok',
  );
});

test('a text of several lines goes from where its lines are numbered', async () => {
  const lines = ['MIIEvQIBADANBgkqhkiG9w0BAQEFAASC', 'BKcwggSjAgEAAoIBAQC7VJTUt9Us8cKj'];
  const { app, session } = await startSession(['Fine.']);
  await session.send(`1\t${lines[0]}\n2\t${lines[1]}`);

  await app.erase('s', { texts: [lines.join('\n')] });
  expect(textOf(session.getMessages()[0])).toBe('1\t[erased]\n2\t[erased]');
});
