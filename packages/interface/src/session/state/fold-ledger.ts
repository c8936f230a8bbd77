import { addUsage, type IUsage } from '../../model/usage.js';
import type { TEntry, TEntryOf } from '../log/entries.js';
import { foldAccounts } from './accounts.js';
import { foldSignals } from './fold-signals.js';
import { foldTasks } from './fold-tasks.js';
import { foldTurn, startTurn } from './fold-turn.js';
import type { ILedger, TPrompt } from './state.js';

function counted(ledger: ILedger, name: keyof ILedger['counts']): ILedger {
  return { ...ledger, counts: { ...ledger.counts, [name]: ledger.counts[name] + 1 } };
}

function spent(ledger: ILedger, usage: IUsage | undefined): ILedger {
  return usage ? { ...ledger, usage: addUsage(ledger.usage, usage) } : ledger;
}

function foldTurnStart(ledger: ILedger, { turnId }: TEntryOf<'turn_start'>): ILedger {
  const turn = ledger.queue.find((waiting) => waiting.turnId === turnId);
  if (!turn) return ledger;

  // A turn that the session gives itself is no word from a person.
  const hops = turn.peer?.hops ?? (turn.source === 'agent-wakeup' ? ledger.hops : 0);
  return { ...ledger, hops, turn: startTurn(turn), queue: ledger.queue.filter((waiting) => waiting !== turn) };
}

function foldTurnEnd(ledger: ILedger, { turnId, outcome }: TEntryOf<'turn_end'>): ILedger {
  if (ledger.turn?.turnId !== turnId) {
    return { ...ledger, queue: ledger.queue.filter((waiting) => waiting.turnId !== turnId) };
  }

  if (ledger.turn.directCall) return { ...ledger, turn: undefined };

  const { origin, maxTokens, maxCost } = ledger.turn;
  const ended = ledger.setup.hasAfterTurn
    ? [...ledger.ended, { turnId, outcome, origin, maxTokens, maxCost }]
    : ledger.ended;
  return counted({ ...ledger, turn: undefined, ended, hasLastTurnFailed: outcome.status === 'failed' }, 'turns');
}

function foldSettings(ledger: ILedger, { settings }: TEntryOf<'settings_change'>): ILedger {
  const { permissionMode } = ledger.settings;
  const entersPlanMode = settings.permissionMode === 'plan' && permissionMode !== 'plan';
  const modeBeforePlan = entersPlanMode ? permissionMode : ledger.modeBeforePlan;

  return { ...ledger, settings: { ...ledger.settings, ...settings }, modeBeforePlan };
}

function foldWake(ledger: ILedger, { extension, wakeAt, seq, origin }: TEntryOf<'wake_change'>): ILedger {
  const others = ledger.wakes.filter((wake) => wake.extension !== extension);
  return { ...ledger, wakes: wakeAt === null ? others : [...others, { extension, wakeAt, seq, origin }] };
}

function foldPrompt(ledger: ILedger, prompt: TPrompt): ILedger {
  const work = prompt.from ? ledger.tasks.find(({ taskId }) => taskId === prompt.from?.taskId) : ledger.turn;
  const notice = ledger.setup.hasOnPrompt ? [{ prompt, origin: work?.origin, failures: 0, dueAt: 0 }] : [];
  return { ...ledger, prompts: [...ledger.prompts, prompt], unnotified: [...ledger.unnotified, ...notice] };
}

function foldNotified(ledger: ILedger, { promptId, retryAt }: TEntryOf<'prompt_notified'>): ILedger {
  const unnotified = ledger.unnotified.flatMap((notice) => {
    if (notice.prompt.promptId !== promptId) return [notice];
    return retryAt === undefined ? [] : [{ ...notice, failures: notice.failures + 1, dueAt: retryAt }];
  });
  return { ...ledger, unnotified };
}

function unfinishedIds({ turn, queue, tasks }: ILedger): string[] {
  return [...(turn ? [turn] : []), ...queue].map(({ turnId }) => turnId).concat(tasks.map(({ taskId }) => taskId));
}

function foldOutsideTurn(ledger: ILedger, entry: TEntry): ILedger {
  switch (entry.type) {
    case 'setup_change':
      return { ...ledger, setup: { ...ledger.setup, ...entry.setup } };
    case 'settings_change':
      return foldSettings(ledger, entry);

    case 'turn_queued': {
      const { type: _type, seq: _seq, at: _at, ...turn } = entry;
      return { ...ledger, queue: [...ledger.queue, turn] };
    }
    case 'turn_updated': {
      const queue = ledger.queue.map((turn) => (turn.turnId === entry.turnId ? { ...turn, input: entry.input } : turn));
      return { ...ledger, queue };
    }
    case 'turn_start':
      return foldTurnStart(ledger, entry);
    case 'turn_end':
      return foldTurnEnd(ledger, entry);
    case 'after_turn_done':
      return { ...ledger, ended: ledger.ended.filter((turn) => turn.turnId !== entry.turnId) };

    case 'format_change':
      return { ...ledger, unattributed: unfinishedIds(ledger) };
    case 'operation_requested':
      return { ...ledger, operations: [...ledger.operations, entry.operation] };
    case 'operation_start': {
      const operations = ledger.operations.map((each) =>
        each.operationId === entry.operationId ? { ...each, isStarted: true } : each,
      );
      return { ...ledger, operations };
    }
    case 'operation_end':
      return { ...ledger, operations: ledger.operations.filter((each) => each.operationId !== entry.operationId) };
    case 'note_queued':
      return { ...ledger, notes: [...ledger.notes, entry.message] };
    case 'user_message':
      return { ...ledger, notes: ledger.notes.filter((note) => note.id !== entry.message.id) };

    case 'compact_requested':
    case 'compact_start': {
      const { compactionId, reason, instructions, targetTokens, by } = entry;
      const isStarted = entry.type === 'compact_start';
      return { ...ledger, compaction: { compactionId, reason, instructions, targetTokens, by, isStarted } };
    }
    case 'compact':
      return counted({ ...ledger, compaction: undefined }, 'compactions');
    case 'compact_failed':
      return { ...ledger, compaction: undefined };

    case 'tick_end':
      return counted(ledger, 'ticks');
    case 'tool_end':
      return counted(ledger, 'toolCalls');
    case 'agent_message':
      return spent(ledger, entry.message.usage);
    case 'usage_added':
      return spent(ledger, entry.usage);

    case 'permission_request':
    case 'ask_request':
      return foldPrompt(ledger, entry);
    case 'prompt_notified':
      return foldNotified(ledger, entry);

    case 'prompt_resolved':
      return { ...ledger, prompts: ledger.prompts.filter((prompt) => prompt.promptId !== entry.promptId) };
    case 'grants_change':
      return { ...ledger, grants: entry.grants };
    case 'gap':
      // What was lost may have taken grants back.
      return { ...ledger, grants: [] };

    case 'value_change':
      return entry.scope === 'ledger' ? { ...ledger, values: { ...ledger.values, [entry.name]: entry.value } } : ledger;
    case 'limits_drawn':
      return { ...ledger, accounts: foldAccounts(ledger, entry) };
    case 'wake_change':
      return foldWake(ledger, entry);
    case 'parent_told':
      return { ...ledger, told: { promptIds: entry.promptIds, usage: entry.usage } };
    case 'outbox_added':
      return { ...ledger, outbox: [...ledger.outbox, entry.item] };
    case 'outbox_done':
      return {
        ...ledger,
        outbox: ledger.outbox.filter((item) => item.to !== entry.to || item.itemId !== entry.itemId),
      };

    default:
      return ledger;
  }
}

/** The ledger after one entry. */
export function foldLedger(before: ILedger, entry: TEntry): ILedger {
  const ledger = foldSignals(before, entry);
  const { turn } = ledger;
  const isAboutTurn = turn !== undefined && 'turnId' in entry && entry.turnId === turn.turnId;

  const next = foldOutsideTurn(isAboutTurn ? { ...ledger, turn: foldTurn(turn, entry) } : ledger, entry);

  const tasks = foldTasks(next.tasks, entry);
  return tasks === next.tasks ? next : { ...next, tasks };
}
