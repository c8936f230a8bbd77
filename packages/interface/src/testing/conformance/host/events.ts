import { messageOf } from '../../../base/errors.js';
import { assert, assertEqual } from '../suite.js';
import { assertFields, pluck } from './assertions.js';
import type { THostCases } from './context.js';
import { SAY } from './model-and-tools.js';

const TURN_EVENTS = [
  'turn_queued',
  'turn_start',
  'user_message',
  'tick_start',
  'agent_message',
  'tick_end',
  'turn_end',
];

/** Puts deltas together, and checks that each starts where the one before it ended. */
function joinDeltas(deltas: readonly { offset: number; text: string }[]): string {
  return deltas.reduce((text, delta) => {
    assertEqual(delta.offset, text.length, "a delta's offset");
    return text + delta.text;
  }, '');
}

/** The cases for `ISessionEvents`. */
export const eventCases: THostCases = {
  "a turn's events come in order and name their turn": async ({ create }) => {
    const { session, events, eventsOf } = await create();
    const { turnId } = await session.send('hello');
    const ownEvents = events.filter((event) => 'turnId' in event && event.turnId === turnId);
    const names = pluck(ownEvents, 'type');

    const mainNames = names.filter((name) => TURN_EVENTS.includes(name));
    assertEqual(mainNames, TURN_EVENTS, "the turn's events");
    assert(names.lastIndexOf('text_delta') < names.indexOf('agent_message'), 'the deltas to come before the message');
    assertEqual(eventsOf('agent_message')[0]?.text, 'Echo: hello', 'the text of agent_message');
  },

  'deltas add up to the text and to the reasoning': async ({ create }) => {
    const { session, eventsOf } = await create();
    await session.send(SAY.think);

    assertEqual(joinDeltas(eventsOf('thinking_delta')), 'Let me see', 'the streamed reasoning');
    assertEqual(joinDeltas(eventsOf('text_delta')), 'Done', 'the streamed text');
    assertEqual(session.getState().reply, undefined, 'the streamed reply after the turn');
  },

  'a call gives tool_start, its progress and tool_end': async ({ create }) => {
    const { session, events, waitFor } = await create();
    await session.send(SAY.call('look'));

    const names = pluck(events, 'type').filter((name) => name.startsWith('tool_'));
    assertEqual(names, ['tool_start', 'tool_update', 'tool_end'], "the call's events");

    const start = await waitFor('tool_start');
    const { callId } = start;
    assertFields(start, { toolName: 'look', input: { target: 'a' } }, 'tool_start');
    assertFields(await waitFor('tool_update'), { callId, text: 'looking' }, 'tool_update');
    assertFields(await waitFor('tool_end'), { callId, status: 'ok', text: 'looked at a' }, 'tool_end');
  },

  'a retry is announced, and voids the text of the failed try': async ({ create, clock }) => {
    const { session, eventsOf, waitFor } = await create();
    const { completed } = await session.submit(SAY.stumble);

    const { attempt, retryAt } = await waitFor('retry');
    assertEqual(session.getState().reply, undefined, 'the streamed reply while the retry waits');
    await clock.advance(retryAt - clock.now());

    assertEqual((await completed).response, 'Echo: stumble', 'the response');
    const retried = eventsOf('text_delta').filter((delta) => delta.attempt === attempt);
    assertEqual(joinDeltas(retried), 'Echo: stumble', 'the text streamed by the second try');
  },

  "an extension's own event reaches listeners": async ({ create }) => {
    const { session, eventsOf } = await create();
    await session.send(SAY.announce);

    const seen = eventsOf('extension_event').map(({ extension, name, data }) => [extension, name, data]);
    assertEqual(seen, [['suite', 'announced', { count: 0 }]], 'the extension events');
  },

  'off and unsubscribing stop a listener': async ({ create }) => {
    const { session } = await create();
    const heard: string[] = [];
    const listener = ({ text }: { text: string }): number => heard.push(`on ${text}`);

    const stopOne = session.on('user_message', listener);
    session.on('user_message', listener);
    stopOne();

    const unsubscribe = session.subscribe((event) => event.type === 'user_message' && heard.push(`all ${event.text}`));
    await session.send('one');

    session.off('user_message', listener);
    unsubscribe();
    await session.send('two');

    assertEqual(heard, ['on one', 'all one'], 'what the listeners heard');
  },

  'a listener that throws is reported, and harms neither the turn nor other listeners': async ({
    create,
    listenerErrors,
  }) => {
    const { session, eventsOf } = await create();
    session.on('turn_start', () => {
      throw new Error('A bad listener');
    });

    assertEqual((await session.send('hello')).stopReason, 'completed', 'the stopReason');
    assertEqual(eventsOf('turn_start').length, 1, 'the times that another listener heard turn_start');
    assertEqual(listenerErrors.splice(0).map(messageOf), ['A bad listener'], 'the reported errors');
  },

  'onPrompt gives the open prompts and then each new one, once each': async ({ create, open }) => {
    const first = await create();
    const older = await first.prompt('change');
    const second = await open(first.sessionId);

    const shown: string[] = [];
    second.session.onPrompt(({ promptId }) => shown.push(promptId));
    assertEqual(shown, [older.promptId], 'the prompts shown at once');

    await second.session.resolvePermission(older.promptId, 'deny');
    const newer = await second.prompt('change');
    assertEqual(shown, [older.promptId, newer.promptId], 'the prompts shown in all');
  },
};
