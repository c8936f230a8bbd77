import { expect, it, vi } from 'vitest';
import { createTurnHandles } from './turn-handles.js';

const RUNNING = { status: 'running', turnId: 't' };
const outcome = { status: 'finished', stopReason: 'completed', response: 'Done', usage: {} };
const ENDED = { status: 'ended', turnId: 't', outcome, messages: [] };

/** Handles whose state never shows the turn, on a link that gives these answers to `getTurn`. */
function startHandles(...answers) {
  const state = { seq: 1, ledger: { queue: [] } };
  const call = vi.fn(async () => answers.shift()(state));
  return { handles: createTurnHandles({ call }, () => state), call };
}

it('waits for the entries of a turn that the host has and the state lacks, without asking again and again', async () => {
  const { handles, call } = startHandles(() => RUNNING);

  const { completed } = handles.handleFor(RUNNING);
  await new Promise(setImmediate);
  handles.see({ type: 'turn_start', turnId: 't' });
  handles.see({ type: 'turn_end', turnId: 't', outcome });

  expect((await completed).response).toBe('Done');
  expect(call).toHaveBeenCalledOnce();
});

it('asks again if the turn may have ended while the answer was on its way', async () => {
  function overtaken(state) {
    state.seq++;
    return RUNNING;
  }
  const { handles } = startHandles(overtaken, () => ENDED);

  expect((await handles.handleFor(RUNNING).completed).response).toBe('Done');
});
