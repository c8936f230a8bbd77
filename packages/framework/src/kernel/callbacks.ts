import { callSafely } from '@holdfast/interface/host';
import { freezeEvent } from '@holdfast/interface/internal';
import { eventOf, messageAddedBy, resultOf, type TEntry } from '@holdfast/interface/log';
import { APP_PRINCIPAL, fromErrorData, type TSessionEvent } from '@holdfast/interface/session';
import type { ISessionCallbacks } from './options.js';
import type { TParts } from './session-runtime.js';

/** Brings a session's events to the lifecycle callbacks, until the returned function is called. */
export function followWithCallbacks(runtime: TParts<'feed' | 'setup' | 'report' | 'environment'>): () => void {
  const { header, branch, ledger } = runtime.feed.state;
  let turnMessages = ledger.turn ? branch.messages.filter((message) => message.turnId === ledger.turn?.turnId) : [];
  let isDirect = ledger.turn?.directCall !== undefined;
  let by = ledger.turn?.by;

  function tell(invoke: (callbacks: ISessionCallbacks) => unknown): void {
    for (const layer of runtime.setup.toolkit.layers) callSafely(runtime.report, invoke, layer);
  }

  function seeEvent(event: TSessionEvent): void {
    for (const { onEvent } of runtime.setup.toolkit.layers) {
      if (onEvent) callSafely(runtime.report, onEvent, freezeEvent(event), header.sessionId);
    }
  }

  function seeEntry(entry: TEntry): void {
    const message = messageAddedBy(entry);
    if (message) turnMessages.push(message);
    if (entry.type === 'turn_start') {
      turnMessages = [];
      isDirect = entry.isDirect === true;
      by = entry.by;
    }

    const event = freezeEvent(eventOf(entry));
    runtime.environment.onStored(event, header.sessionId);
    seeEvent(event);
    if (entry.type === 'tick_start') tell(({ onTickStart }) => onTickStart?.(entry.tick, entry.turnId));
    if (entry.type === 'tick_end') tell(({ onTickEnd }) => onTickEnd?.(entry.tick, { ...entry.usage }));
    if (entry.type !== 'turn_end' || isDirect) return;

    const { turnId, outcome } = entry;
    if (outcome.status === 'finished') tell(({ onComplete }) => onComplete?.(resultOf(turnId, outcome, turnMessages)));

    // Without an `onError`, the turn's handle tells the app's own code of its failure. Another principal's tells the app nothing.
    const isOthers =
      by !== undefined && by !== APP_PRINCIPAL && outcome.status === 'failed' && outcome.error.code !== 'turn_blocked';
    const isHeard = isOthers || runtime.setup.toolkit.layers.some((layer) => layer.onError);
    if (outcome.status === 'failed' && isHeard) runtime.report(fromErrorData(outcome.error));
  }

  return runtime.feed.follow((update) => {
    if (update.type === 'commit') update.entries.forEach(seeEntry);
    if (update.type === 'live') seeEvent(update.event);
  });
}
