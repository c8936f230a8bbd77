import type { IErrorData } from '../../base/errors.js';
import type { TEntryDraft } from '../log/entries.js';
import type { TLongOperation, TWorkKind } from '../log/long-operations.js';
import type { ISessionState } from '../state/state.js';

const REPLACES_CONVERSATION: readonly TWorkKind[] = ['rewind', 'clear'];

/** Whether work of one kind may start while work of another is under way, or was asked for earlier. */
export function mayOverlap(starting: TWorkKind, other: TWorkKind): boolean {
  if (REPLACES_CONVERSATION.includes(starting) || REPLACES_CONVERSATION.includes(other)) return false;

  // Work that is running may see its session move, but what comes later waits for the new folder.
  return other !== 'move' || starting === 'compaction';
}

/** Ends long operations before their time. A move that has been stored has succeeded, whatever else it was doing. */
export function cancelOperations(
  { ledger, info }: ISessionState,
  error: IErrorData,
  matches: (operation: TLongOperation) => boolean = () => true,
): TEntryDraft[] {
  return ledger.operations.filter(matches).map((operation) => {
    const hasMoved = operation.kind === 'move' && operation.cwd === info.cwd;
    return { type: 'operation_end', operationId: operation.operationId, ...(hasMoved ? { result: null } : { error }) };
  });
}

/** Whether no turn, compaction or long operation other than a move is running or waiting. */
export function isIdle({ ledger: { turn, queue, compaction, operations } }: ISessionState): boolean {
  return !turn && queue.length === 0 && !compaction && operations.every(({ kind }) => kind === 'move');
}
