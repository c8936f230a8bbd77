import { textOf } from '@holdfast/interface/model';
import { expect } from 'vitest';
import { box, eventually, gate, press, say, see, seriousFindings, startScene, test } from './browser.fixture.js';

const NOTES = { name: 'notes.txt', mimeType: 'text/plain', buffer: Buffer.from('Inside') };

const scroller = (page) => page.getByRole('region', { name: 'Conversation' });
const attach = (page) => page.locator('[type=file]').setInputFiles(NOTES);
const chips = (page) => page.getByRole('button', { name: /^Remove / }).allInnerTexts();
const inputs = (session) =>
  session
    .getMessages()
    .filter(({ role }) => role === 'user')
    .map(textOf);
const storedIds = async (app) => (await app.listSessions()).sessions.map(({ sessionId }) => sessionId);

/** The files of the drafts that would outlast a reload. It waits for the writes that are under way. */
function keptFiles(page) {
  return page.evaluate(async () => {
    const resultOf = (request) =>
      new Promise((resolve) => request.addEventListener('success', () => resolve(request.result)));
    const database = await resultOf(indexedDB.open('holdfast'));
    const records = await resultOf(database.transaction('draft-files').objectStore('draft-files').getAll());
    database.close();
    return records.flatMap(({ files }) => files.map(({ name }) => name));
  });
}

test('/help and a mistyped command leave no session behind the start page, and lose nothing', async () => {
  const { app, openTab } = await startScene(() => 'Heard');
  const page = await openTab('');
  const hasEnded = () => page.getByRole('button', { name: 'Send', exact: true }).isEnabled();
  await attach(page);
  await say(page, '/help');
  await see(page, /Start the conversation afresh.*files were not sent/s);
  await eventually(hasEnded).toBe(true);
  expect([await storedIds(app), await chips(page)]).toEqual([['main'], ['notes.txt']]);

  await box(page).fill('/tmp is full');
  await box(page).press('Enter');
  await see(page, 'There is no command /tmp');
  await eventually(hasEnded).toBe(true);
  expect(await storedIds(app)).toEqual(['main']);

  await press(page, 'Send as a message');
  await eventually(() => scroller(page).innerText()).toMatch(/\/tmp is full.*Heard/s);
  await see(scroller(page), 'notes.txt');
  expect(await storedIds(app)).toHaveLength(2);
});

test('no command that only answers leaves a session, and a choice that one offers starts a session', async () => {
  const weather = { name: 'weather', description: 'Says the weather', run: () => 'Sunny' };
  const { app, openTab } = await startScene([], { extensions: [{ name: 'own', commands: [weather] }] });
  const page = await openTab('');
  const hasEnded = () => page.getByRole('button', { name: 'Send', exact: true }).isEnabled();
  await attach(page);

  for (const line of ['/usage', '/context', '/weather', '/mode']) {
    await say(page, line);
    await eventually(hasEnded).toBe(true);
    await see(page, 'files were not sent');
    expect([line, await storedIds(app)]).toEqual([line, ['main']]);
  }

  await page
    .getByRole('dialog')
    .getByRole('button', { name: /^acceptEdits/ })
    .click();
  await scroller(page).waitFor();
  await see(page.getByRole('status'), 'acceptEdits');
  expect(await storedIds(app)).toHaveLength(2);
});

test("a command's question is answered in the chat that the start page opens, which shows what it then says", async () => {
  const run = async (_args, { ask }) => `Hello, ${await ask({ question: 'Who are you?', options: ['Ada'] })}`;
  const commands = [{ name: 'greet', description: 'Greets', run }];
  const { openTab } = await startScene([], { extensions: [{ name: 'own', commands }] });
  const page = await openTab('');

  await say(page, '/greet');
  await see(page, 'Running /greet');
  await page.getByRole('radio', { name: 'Ada' }).click();
  await press(page, 'Answer');
  await see(page, 'Hello, Ada');
});

test('a command runs from the start page and gives its file to its turn, and a path can be sent', async () => {
  const { app, openTab } = await startScene(() => 'Heard');
  const page = await openTab('');
  await attach(page);
  await box(page).fill('/plan tidy up');
  await box(page).press('Enter');
  await see(page, 'Plan mode is on');
  await see(scroller(page), 'Heard');

  const session = await app.session({ sessionId: new URLSearchParams(page.url().split('#')[1]).get('session') });
  expect([session.getPermissionMode(), await chips(page)]).toEqual(['plan', []]);
  expect(session.getMessages()[0].content).toContainEqual(expect.objectContaining({ name: 'notes.txt', size: 6 }));

  await say(page, '/etc/hosts is wrong');
  await box(page).fill('/tmp is full');
  await box(page).press('Enter');
  await press(page, 'Send as a message');
  await eventually(() => inputs(session)).toEqual(['tidy up', '/etc/hosts is wrong', '/tmp is full']);
  await eventually(() => box(page).inputValue()).toBe('');
  expect(await page.getByRole('alert').count()).toBe(0);
});

test('arrows, Tab, Enter and Esc work the list of commands, and typing goes on while /compact waits', async () => {
  const { opened, open } = gate();
  const { session, openTab } = await startScene((_request, index) =>
    index ? 'Short' : { text: 'One', until: opened },
  );
  const page = await openTab();
  const list = page.getByRole('listbox', { name: 'Commands' });
  const options = list.getByRole('option');
  const type = async (...keys) => {
    for (const key of keys) await box(page).press(key);
  };
  await say(page, 'Start');
  await see(page, 'Writing');

  await type('/');
  const names = await options.locator('code').allInnerTexts();
  await type('ArrowUp');
  await see(list.getByRole('option', { selected: true }), names.at(-1));
  expect(await seriousFindings(page)).toEqual([]);
  await type('ArrowDown', 'ArrowDown', 'Tab');
  expect(await box(page).inputValue()).toBe(`${names[1]} `);

  await box(page).fill('/com');
  await type('Escape');
  await list.waitFor({ state: 'detached' });
  await type('p', 'Enter');
  expect(await box(page).inputValue()).toBe('/compact ');

  await type('Control+Enter');
  await see(page, 'Running /compact');
  await say(page, 'Meanwhile');
  expect(session.getState()).toMatchObject({ turn: { input: 'Start' }, queue: [{ input: 'Meanwhile' }] });

  open();
  await see(page, 'Compacted from');
  await eventually(() => scroller(page).innerText()).toMatch(/^Start\s+One\s.*replaced by a summary/s);
});

test('history pages in above a marker without moving the reader, and a rewind to far back shows what is left', async () => {
  const { session, openTab } = await startScene((_request, index) => `Reply ${index}`, { store: undefined });
  for (let index = 0; index < 200; index += 1) await session.send(`Question ${index}`);
  await session.clearHistory();
  const page = await openTab();
  const row = (text) => scroller(page).getByText(text, { exact: true });
  await eventually(() => scroller(page).innerText()).toMatch(/Reply 199\s+The conversation was cleared$/);

  // The next page is held back, so that the reader's place can be measured before and after it.
  await page.evaluate(() => {
    const { send } = WebSocket.prototype;
    WebSocket.prototype.send = function (data) {
      if (!data.includes('readHistory')) return send.call(this, data);
      WebSocket.prototype.send = send;
      window.release = () => send.call(this, data);
    };
  });
  const earlier = page.getByRole('button', { name: 'Show earlier messages' });
  const scrollUp = () => scroller(page).evaluate((it) => it.scrollTo(0, 0));
  const isAtTop = () => scroller(page).evaluate((it) => it.scrollTop === 0 && 'release' in window);
  await eventually(() =>
    scrollUp()
      .then(() => earlier.isVisible())
      .then(async (is) => is && (await isAtTop())),
  ).toBe(true);

  const first = row(await scroller(page).locator('.bubble').first().innerText());
  const { y } = await first.boundingBox();
  await page.evaluate('release()');
  await eventually(() => scroller(page).evaluate((it) => it.scrollTop)).toBeGreaterThan(1000);
  await eventually(async () => Math.abs((await first.boundingBox()).y - y)).toBeLessThan(2);

  await eventually(() => scrollUp().then(() => row('Question 0').isVisible())).toBe(true);
  expect(await earlier.count()).toBe(0);

  await page.reload();
  await row('Reply 199').waitFor();
  await session.rewind((await session.listCheckpoints())[2].checkpointId);
  await eventually(() => scroller(page).innerText()).toMatch(/^\S*\s*Question 0\s.*Reply 1$/s);
});

test('a reload during a send leaves the message in the box only if it never arrived', async () => {
  const { session, openTab } = await startScene([{ text: 'One', hang: true }]);
  const page = await openTab();
  const lost = { requests: false, answers: false };
  const dropped = [];

  await page.routeWebSocket(/./, (socket) => {
    const server = socket.connectToServer();
    socket.onMessage((data) => (lost.requests ? dropped.push(data) : server.send(data)));
    server.onMessage((data) => lost.answers || socket.send(data));
  });
  await page.reload();

  async function sendAndReload(text, key, way, hasGone) {
    await box(page).fill(text);
    await attach(page);
    await eventually(() => keptFiles(page)).toEqual(['notes.txt']);
    lost[way] = true;
    await box(page).press(key);
    await eventually(hasGone).toBe(true);

    await page.goto('about:blank');
    lost[way] = false;
    await page.goBack();
    await see(scroller(page), 'Start');
  }

  await sendAndReload('Start', 'Enter', 'answers', () => session.isRunning());
  await eventually(async () => [await box(page).inputValue(), await chips(page)]).toEqual(['', []]);

  const steered = gate();
  session.on('turn_steered', steered.open);
  await sendAndReload('Left', 'Control+Enter', 'answers', () => steered.opened.then(() => true));
  await eventually(async () => [await box(page).inputValue(), await chips(page)]).toEqual(['', []]);

  await sendAndReload('Never', 'Enter', 'requests', () => dropped.join().includes('Never'));
  await eventually(async () => [await box(page).inputValue(), await chips(page)]).toEqual(['Never', ['notes.txt']]);
});
