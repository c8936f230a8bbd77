import type { TEntry } from '../log/entries.js';
import type { ILedger } from './state.js';

const KEPT_MISSES = 100;

function without(ledger: ILedger, isGone: (signal: ILedger['signals'][number]) => boolean): ILedger {
  return { ...ledger, signals: ledger.signals.filter((signal) => !isGone(signal)) };
}

/** What had come for a call that never took it must not go to the next one. */
function missed(ledger: ILedger, callId: string): ILedger {
  const call = ledger.turn?.calls.find((each) => each.callId === callId && each.status === 'suspended');
  const wait = call?.suspension?.wait;
  if (wait?.type !== 'signal') return ledger;

  if (ledger.signals.some(({ key }) => key === wait.key)) return without(ledger, ({ key }) => key === wait.key);
  return { ...ledger, missedSignals: [...ledger.missedSignals, wait.key].slice(-KEPT_MISSES) };
}

/** The ledger's signals after one entry. It must see the turn as it was before that entry. */
export function foldSignals(ledger: ILedger, entry: TEntry): ILedger {
  switch (entry.type) {
    case 'signal_received': {
      const { signalId, key, payload } = entry;
      const missedSignals = ledger.missedSignals.filter((each) => each !== key);
      return { ...ledger, missedSignals, signals: [...ledger.signals, { signalId, key, payload }] };
    }
    case 'signal_refused':
      return without(ledger, ({ signalId }) => signalId === entry.signalId);
    case 'tool_answered': {
      const { result } = entry;
      return result.type === 'signal'
        ? without(ledger, ({ signalId }) => signalId === result.signalId)
        : missed(ledger, entry.callId);
    }
    case 'tool_end':
      return missed(ledger, entry.message.callId);
    default:
      return ledger;
  }
}
