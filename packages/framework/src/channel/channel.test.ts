import { createModelError } from '@holdfast/interface/model';
import { attachChannel, readErrors, readLastAssistantText, sessionFromLink } from '@holdfast/interface/session';
import { createTestSessionHost } from '@holdfast/interface/session/testing';
import { describe, expect, it } from 'vitest';
import { createAgentDriver, ProgrammaticInteractionChannel } from '../index.js';
import { calls, deferred, nextEvent, nextPrompt, startSession, tool } from '../testing/harness.fixture.js';

const overloaded = () => createModelError('Overloaded.', { retryable: true });
const ofType = (events, prefix) => events.filter(({ type }) => type.startsWith(prefix));
const chunk = (text, rest) => ({ type: 'assistant-chunk', text, ...rest });
const done = (text) => ({ type: 'assistant-done', text });

async function startDriver(script, options) {
  const started = await startSession(script, { retryDelayMs: 0, ...options });
  started.session.on('retry', () => void setImmediate(() => started.clock.advance(1)));

  const driver = createAgentDriver(started.session);
  await driver.start();
  return { ...started, driver };
}

function attach(session, options) {
  const channel = new ProgrammaticInteractionChannel(options);
  return { channel, detach: attachChannel(session, channel) };
}

it.each([
  ['repeats', ['Ha', 'lf and', ' whole'], [chunk(' and'), chunk(' whole'), done('Half and whole')]],
  ['differs', ['Ha', 'rdly'], [chunk('Hardly', { isRestart: true }), done('Hardly')]],
  ['is shorter', ['Ha'], [chunk('Ha', { isRestart: true }), done('Ha')]],
])('shows no text twice when a retry %s', async (_name, text, rest) => {
  const { driver } = await startDriver([{ text: 'Half', error: overloaded() }, { text }]);
  expect(ofType(await driver.send('Go'), 'assistant')).toEqual([chunk('Half'), ...rest]);
});

it('voids the chunks of a turn that fails, reports it once, and goes on', async () => {
  const { driver } = await startDriver([{ text: 'Half', error: overloaded() }, new Error('Broken'), 'Hal']);

  const events = await driver.send('One');
  expect(events.slice(1)).toMatchObject([chunk('Half'), done(''), { type: 'error', error: { code: 'model_failed' } }]);
  expect(readLastAssistantText(events)).toBeUndefined();
  expect(ofType(await driver.send('Two'), 'assistant')).toEqual([chunk('Hal'), done('Hal')]);
});

it('reports a turn that fails at once only once', async () => {
  const { driver } = await startDriver([{ text: 'Half', error: new Error('Broken') }]);
  expect((await driver.send('One')).slice(1)).toMatchObject([chunk('Half'), done('Half'), { type: 'error' }]);
});

it('gives a channel that comes in mid-reply the text so far', async () => {
  const gate = deferred();
  const { session } = await startSession([{ text: 'So far', until: gate.promise }]);
  await Promise.all([nextEvent(session, 'text_delta'), session.submit('Go')]);

  const { channel } = attach(session);
  expect(channel).toMatchObject({ isBusy: true, events: [chunk('So far')] });

  gate.resolve();
  await channel.whenIdle();
  expect(channel.events).toEqual([chunk('So far'), done('So far')]);
});

it('withdraws a prompt that is answered elsewhere, and ignores a late answer', async () => {
  const { session } = await startSession([calls('pay'), 'Done'], { tools: [tool('pay', 'execute')] });
  const [asked, late] = [deferred(), deferred()];
  const channel = new ProgrammaticInteractionChannel();
  channel.askPermission = (request, signal) => {
    asked.resolve({ request, signal });
    return late.promise;
  };
  attachChannel(session, channel);

  await channel.submit('Go');
  const { request, signal } = await asked.promise;
  expect(signal.aborted).toBe(false);

  await session.resolvePermission(request.promptId, 'allow');
  expect(signal.aborted).toBe(true);

  late.resolve({ answer: 'deny' });
  await channel.whenIdle();
  expect(ofType(channel.events, 'tool-result')).toMatchObject([{ status: 'ok' }]);
  expect(readErrors(channel.events)).toEqual([]);
});

it('leaves a prompt open on detaching, and puts it to the next channel', async () => {
  const { session, events } = await startSession([calls('pay'), 'Done'], { tools: [tool('pay', 'execute')] });
  const first = attach(session, { unanswered: 'wait' });
  await Promise.all([first.channel.submit('Go'), nextPrompt(session)]);
  first.detach();
  first.channel.queuePermission('deny');

  const { channel } = attach(session, { unanswered: 'wait', driverId: 'second' });
  channel.queuePermission('allow');
  await channel.whenIdle();

  expect(ofType(events, 'prompt_resolved')).toMatchObject([{ driverId: 'second', resolution: { answer: 'allow' } }]);
  await expect(first.channel.submit('More')).rejects.toMatchObject({ code: 'wrong_state' });
});

it('asks again after an answer that does not fit, and refuses what has no scripted answer', async () => {
  const choose = tool('choose', 'inspect', (_input, { ask }) => ask({ question: 'Which?', options: ['tea'] }));
  const { driver } = await startDriver([calls('choose', 'pay'), 'Done'], { tools: [choose, tool('pay', 'execute')] });
  driver.queueAnswer('gin');
  driver.queueAnswer('tea');

  const events = await driver.send('Go');
  expect(readErrors(events)).toMatchObject([{ code: 'invalid_argument' }]);
  expect(ofType(events, 'tool-result').sort((a, b) => a.toolName.localeCompare(b.toolName))).toMatchObject([
    { text: 'tea' },
    { status: 'denied' },
  ]);
});

it('runs commands, sends a path as a message, and gives intents only to the channel that asked', async () => {
  const { session } = await startSession(['Looking']);
  const [mine, other] = ['mine', 'other'].map((driverId) => attach(session, { driverId }).channel);

  for (const line of ['/mode', '/nope', '  ', '/etc/hosts is wrong']) await mine.submit(line);
  await mine.whenIdle();

  expect(mine.events.slice(0, 3)).toMatchObject([
    { type: 'command-result', name: 'mode' },
    { type: 'error', error: { code: 'unknown_command' } },
    { type: 'user-message', text: '/etc/hosts is wrong' },
  ]);
  expect(other.events).toEqual(mine.events.slice(2));
  expect([mine.intents.length, other.intents.length]).toEqual([1, 0]);
});

it('reports a line that a full queue drops, and a session that is lost in mid-turn', async () => {
  const { app, session, model } = await startSession([{ hang: true }], { maxQueue: 1 });
  const { channel } = attach(session);

  await channel.submit('One');
  await model.waitForRequest();
  await channel.submit('Two');
  await channel.submit('Three');
  await app.close();
  await channel.whenIdle();

  expect(readErrors(channel.events).map(({ code }) => code)).toEqual(['turn_not_run', 'session_suspended']);
});

it('works on a session of another kind of host', async () => {
  const session = await sessionFromLink(await createTestSessionHost().createSession());
  const driver = createAgentDriver(session);
  await driver.start();

  const events = await driver.send('Hi');
  expect([events[0].type, events.at(-1).type]).toEqual(['user-message', 'assistant-done']);
});

describe('a channel that does not wait', () => {
  it('has its message take effect after the command before it', async () => {
    const { session } = await startSession(['Old', 'New']);
    await session.send('Before');
    const channel = new ProgrammaticInteractionChannel();
    attachChannel(session, channel);

    await Promise.all([channel.submit('/clear'), channel.submit('After')]);
    await channel.whenIdle();

    expect(readErrors(channel.events)).toEqual([]);
    expect(session.getMessages()).toHaveLength(2);
  });

  it('can stop a command with another, though a message waits between them', async () => {
    const halted = deferred();
    function halt() {
      halted.resolve('Halted');
      return 'Halting';
    }

    const commands = [
      { name: 'long', description: 'Runs until halted', run: () => halted.promise },
      { name: 'halt', description: 'Halts it', run: halt },
    ];
    const { session } = await startSession(['Hi'], { extensions: [{ name: 'pair', commands }] });
    const { channel } = attach(session);

    await Promise.all(['/long', 'Hello', '/halt'].map((line) => channel.submit(line)));
    await channel.whenIdle();

    expect(readErrors(channel.events)).toEqual([]);
    expect(readLastAssistantText(channel.events)).toBe('Hi');
  });
});
