import { backgroundWork, createMemoryBudget } from '@holdfast/framework';
import { textOf } from '@holdfast/interface/model';
import { NodeSessionStore } from '@holdfast/store-file';
import { expect } from 'vitest';
import {
  box,
  card,
  eventually,
  gate,
  press,
  say,
  scratchFolder,
  see,
  startScene,
  test,
  transcript,
} from './browser.fixture.js';
import { ask, call, edit, endlessShell } from './tools.fixture.js';

const list = (page) => page.getByRole('navigation', { name: 'Sessions' });
const rows = async (scope) =>
  (await scope.locator('.session-row > a').allInnerTexts()).map((text) =>
    text.replace(/\n\d+:\d+\s[AP]M|\n[A-Z][a-z]{2} \d+$/m, '').replaceAll('\n', ' | '),
  );
const show = (page, name) => card(list(page), 'Show').getByRole('button', { name }).click();
const search = (page, text) => page.getByLabel('Search sessions').fill(text);
const storedIds = async (app) => (await app.listSessions()).sessions.map(({ sessionId }) => sessionId);

/** Does what the last message says. */
function obey({ messages }) {
  const last = messages.at(-1);
  if (last.role === 'tool') return 'Done';

  const text = textOf(last);
  if (text.startsWith('Edit')) return call('edit', { path: 'total.ts' });
  if (text.startsWith('Ask')) return call('ask', { question: 'Which plan?', options: ['basic', 'team'] });
  return text.startsWith('Fail') ? new Error('The model is away.') : `Heard ${text}`;
}

async function begin(app, sessionId, text) {
  const session = await app.session({ sessionId });
  await session.submit(text);
  await eventually(() => session.getOpenPrompts().length > 0 || !session.isRunning()).toBe(true);
  return session;
}

test('the list shows, live, what waits, runs and failed, and staff answer and edit from it', async () => {
  const { opened, open } = gate();
  const script = (request) => (textOf(request.messages[0]) === 'Run' ? { text: 'Ran', until: opened } : obey(request));
  const { app, openTab } = await startScene(script, { tools: [edit, ask], maxRetries: 0 });
  const page = await openTab();
  await eventually(() => rows(page)).toEqual(['New session']);
  await eventually(() => page.title()).toBe('New session · Holdfast');

  const editing = await begin(app, 'editing', 'Edit it');
  const asking = await begin(app, 'asking', 'Ask me');
  await begin(app, 'failing', 'Fail now');
  await (await app.session({ sessionId: 'running' })).submit('Run');

  const sorted = async () => (await rows(page)).sort();
  await eventually(sorted).toEqual([
    'Ask me | Waiting',
    'Edit it | Waiting',
    'Fail now | Failed',
    'New session',
    'Run | Running',
  ]);
  await eventually(() => page.title()).toBe('(2) New session · Holdfast');
  await see(list(page), 'edit total.ts');
  await see(list(page), 'Which plan?');

  await show(page, 'Failed');
  await eventually(sorted).toEqual(['Fail now | Failed']);
  await show(page, 'Running');
  await eventually(sorted).toEqual(['Run | Running']);
  open();
  await see(page, 'No running sessions');

  await show(page, 'Waiting 2');
  await press(page, 'Answer Edit it');
  await press(card(page, 'Approval'), 'Edit');
  await card(page, 'Approval').getByLabel('path').fill('sum.ts');
  await press(page, 'Allow as edited');
  await see(page, 'Nothing waits here now');
  await eventually(() => page.title()).toBe('(1) New session · Holdfast');
  expect((await editing.readHistory()).entries.find(({ type }) => type === 'prompt_resolved')).toMatchObject({
    resolution: { answer: 'allow', input: { path: 'sum.ts' } },
  });

  await press(page, 'Next that waits');
  await page.getByRole('radio', { name: 'team' }).check();
  await press(card(page, 'Question'), 'Answer');
  await press(page, 'Done');
  await see(page, 'Nothing waits for an answer');
  await eventually(() => asking.getMessages().slice(-2).map(textOf)).toEqual(['"team"', 'Done']);
  await eventually(() => page.title()).toBe('New session · Holdfast');
  expect(new URL(page.url()).hash).toBe('#session=main');
});

test('the count, the filter, search, subagents and forks are right beyond the first page', async () => {
  const agents = [{ name: 'reviewer', description: 'Reviews', instructions: 'Review.' }];
  const { app, session, openTab } = await startScene(obey, {
    tools: [edit],
    extensions: [backgroundWork({ agents })],
    store: undefined,
  });
  await session.send('The origin');
  await session.send('Later we spoke of a Crème brûlée <b>');
  const { taskId } = await session.startBackgroundTask({ kind: 'agent', agent: 'reviewer', input: 'Check the sums' });
  await session.waitBackgroundTasks({ taskIds: [taskId] });
  await eventually(() => session.isRunning()).toBe(false);

  const gone = await begin(app, 'gone', 'Soon gone');
  const orphan = await gone.fork({ name: 'Orphan' });
  await app.deleteSession('gone');
  await begin(app, 'oldest', 'Edit the oldest');
  for (let index = 0; index < 104; index += 1) await begin(app, `s${index}`, `Edit ${index}`);
  await session.fork({ name: 'Copy' });
  await orphan.rename('Orphan copy');

  const page = await openTab('');
  await eventually(() => page.title()).toBe('(100+) Holdfast');
  await eventually(() => rows(page)).toEqual(
    expect.arrayContaining(['Copy | Fork of “The origin”', 'Orphan copy | Fork of a session that is not available']),
  );
  expect(await rows(page)).toHaveLength(50);

  await show(page, 'Waiting');
  await eventually(async () => (await rows(page)).length).toBe(100);
  await press(page, 'Show more');
  await eventually(() => rows(page)).toContain('Edit the oldest | Waiting');
  await eventually(() => page.title()).toBe('(105) Holdfast');

  await search(page, 'oldest');
  await eventually(() => rows(page)).toEqual(['Edit the oldest | Waiting | User: Edit the oldest']);
  await search(page, 'brul creme');
  await see(page, 'Nothing matches');

  await show(page, 'All');
  await eventually(() => rows(page)).toContainEqual(
    expect.stringMatching(/^The origin \| User: Later we spoke of a Crème brûlée <b> \| Model: Heard/),
  );
  expect(new Set(await page.locator('mark').allInnerTexts())).toEqual(new Set(['Crème', 'brûlée']));

  await list(page)
    .getByRole('link', { name: /^The origin/ })
    .click();
  await search(page, '');
  await eventually(() => rows(page)).toContain('reviewer | Subagent of “The origin”');

  await press(page, 'Show more');
  await eventually(async () => (await rows(page)).length).toBe(101);
  await press(page, 'Show more');
  const family = page.getByRole('list', { name: 'Started by The origin' });
  await eventually(() => rows(family)).toEqual(['reviewer | Check the sums']);
  expect(await rows(page)).toHaveLength(109);
});

test('a store that cannot search is searched by name, and the list says so', async () => {
  const store = Object.assign(new NodeSessionStore(scratchFolder()), { search: undefined });
  const { session, openTab } = await startScene([], { store });
  await session.rename('Quarterly report');

  const page = await openTab();
  await search(page, 'report');
  await see(page, 'Only names and first messages were searched');
  await eventually(() => rows(page)).toEqual(['Quarterly report']);
});

test('a session that opens while a search is being typed leaves the focus in the search box', async () => {
  const { app, openTab } = await startScene(['The other reply']);
  await (await app.session({ sessionId: 'other' })).send('Hello');

  const page = await openTab();
  await box(page).waitFor();
  await search(page, 'zeb');
  await page.evaluate(() => location.assign('#session=other'));
  await see(page, 'The other reply');
  await page.keyboard.type('ra');

  expect(await page.getByLabel('Search sessions').inputValue()).toBe('zebra');
});

test('looking changes nothing in the list, and a title outlasts /compact and /clear', async () => {
  const scene = await startScene(obey);
  await scene.session.send('The first');
  await (await scene.app.session({ sessionId: 'later' })).send('The second');
  const { sessions: before } = await scene.app.listSessions();

  // Other instructions are what a server that has been restarted brings to a session that it opens.
  await scene.stop();
  scene.options.instructions = 'Be brief';
  await scene.start();

  const page = await scene.openTab();
  await see(page, 'Heard The first');
  for (let click = 0; click < 3; click += 1) await page.getByRole('link', { name: 'New session' }).click();
  await see(page, 'What shall we work on?');
  expect((await scene.app.listSessions()).sessions).toEqual(before);

  await say(page, 'The third');
  await see(page, 'Heard The third');
  await say(page, 'And more');
  await see(page, 'Heard And more');
  const session = await scene.app.session({ sessionId: (await storedIds(scene.app))[0] });

  await say(page, '/compact');
  await eventually(() => session.getStats().compactionCount).toBe(1);
  await say(page, '/clear');
  await eventually(() => session.getMessages()).toEqual([]);
  await page.reload();

  await eventually(() => rows(page)).toEqual(['The third', 'The second', 'The first']);
  await eventually(() => page.title()).toBe('The third · Holdfast');
  expect(await page.getByRole('heading', { level: 1 }).innerText()).toBe('The third');
});

test('each of four rewinds says what it left', async () => {
  const { session, openTab } = await startScene(obey);
  const tries = ['Red', 'Green', 'Blue', 'Black'];
  for (const text of tries) await session.rewind((await session.send(text)).turnId);

  const page = await openTab();
  await press(page, 'Fork or rewind');
  for (const text of tries) await card(page, `Before a rewind, after: ${text}`).waitFor();

  await press(card(page, 'Before a rewind, after: Green'), 'Rewind');
  await eventually(() => transcript(page)).toEqual([expect.stringMatching(/Green$/), 'Heard Green']);
});

test('the details refuse a blank name, show what was spent and a spent budget, and erase a text', async () => {
  const budget = createMemoryBudget({ accountsFor: () => ({ account: 'all', maxTokens: 1000 }) });
  const reply = { text: 'Noted', usage: { inputTokens: 1000, outputTokens: 100 } };
  const { app, session, openTab } = await startScene([reply], { budget });
  await session.send('My card is 4111-1111');
  await session.fork();
  await session.send('More');

  const page = await openTab();
  const details = page.getByRole('dialog');
  await press(page, 'Session details');
  await see(details, /^1\.1K tokens, \$0\.00[45]$/);
  await see(details, 'The budget is spent');

  await details.getByLabel('Name').fill('   ');
  await press(details, 'Rename');
  await see(details, 'Type a name for the session.');

  await details.getByText('Erase a text').click();
  await details.getByLabel('Text to erase').fill('5555-5555');
  await press(details, 'Find');
  await see(details, 'Nothing was found');

  await details.getByLabel('Text to erase').fill('4111-1111');
  await press(details, 'Find');
  await see(details, /^Found in \d+ places in 2 sessions/);
  expect((await app.searchSessions({ text: '4111' })).sessions).toHaveLength(2);

  await press(details, 'Erase for good');
  await see(details, /^Erased from \d+ places in 2 sessions/);
  expect((await app.searchSessions({ text: '4111' })).sessions).toEqual([]);
  await eventually(async () => (await page.content()).includes('4111')).toBe(false);
});

test("on a phone the header's controls fit a finger, and the menu counts what waits and leads to it", async () => {
  const profile = { viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true };
  const { app, session, openTab } = await startScene(obey, { tools: [edit], extensions: [endlessShell], profile });
  await session.startBackgroundTask({ kind: 'process', command: 'watch', description: 'Watcher' });
  const editing = await begin(app, 'editing', 'Edit it');

  const page = await openTab();
  await box(page).waitFor();
  const sizes = await page
    .locator('.page-head :is(a, button)')
    .evaluateAll((controls) => controls.map((control) => control.getBoundingClientRect().toJSON()));
  expect(sizes).toHaveLength(6);
  expect(sizes.filter(({ width, height, right }) => width < 44 || height < 44 || right > 360)).toEqual([]);

  await press(page, 'Sessions, 1 waiting');
  await press(page, 'Answer Edit it');
  await press(page, 'Allow');
  await eventually(() => editing.getMessages().map(textOf)).toContain('Done');

  await page.getByRole('link', { name: 'Open the chat' }).click();
  await eventually(() => page.getByRole('dialog').count()).toBe(0);
  await page.getByRole('heading', { name: 'Edit it' }).waitFor();
});

test('a proposed plan waits in the inbox until it is answered there, or plan mode is left', async () => {
  const propose = call('propose_plan', { plan: 'Tidy the shelves' });
  const { app, session, openTab } = await startScene([propose, 'Proposed', propose, 'Proposed', 'Tidied']);
  const left = await app.session({ sessionId: 'left', permissionMode: 'plan' });
  await left.send('Plan this');
  await session.setPermissionMode('plan');
  await session.send('Plan it');

  const page = await openTab('');
  await eventually(() => page.title()).toBe('(2) Holdfast');
  await left.setPermissionMode('default');
  await eventually(() => page.title()).toBe('(1) Holdfast');
  await see(list(page), 'A plan');

  await press(page, 'Answer Plan it');
  await see(card(page, 'Plan'), 'Tidy the shelves');
  expect(await page.getByText('Nothing waits here now').count()).toBe(0);
  await press(card(page, 'Plan'), 'Approve');
  await see(page, 'Nothing waits here now');
  await eventually(() => page.title()).toBe('Holdfast');
});
