import { cancelOperations, operationEndKey, type TLongOperation } from '@holdfast/interface/internal';
import { entriesOf, type TEntry, type TEntryOf } from '@holdfast/interface/log';
import { createError, fromErrorData, type IErrorData } from '@holdfast/interface/session';
import { withinTime } from '../../kernel/bounded-wait.js';
import { nextEntry } from '../../kernel/next-entry.js';
import type { TParts } from '../../kernel/session-runtime.js';

type TEndParts = TParts<'feed' | 'phase' | 'journal' | 'environment'>;

/** The entry that ends a long operation, once it is stored. A repair may have taken it. */
async function endOf(parts: TEndParts, operationId: string): Promise<TEntryOf<'operation_end'> | undefined> {
  const { journal, environment } = parts;
  const isEnd = (entry: TEntry): entry is TEntryOf<'operation_end'> =>
    entry.type === 'operation_end' && entry.operationId === operationId;

  if (journal.head.ledger.operations.some((operation) => operation.operationId === operationId)) {
    return nextEntry(parts, (entry) => isEnd(entry) && entry);
  }

  await journal.flush();
  const { sessionId } = journal.head.header;
  const commit = await environment.store.findCommit(sessionId, operationEndKey(operationId));
  return commit ? entriesOf(sessionId, commit).find(isEnd) : undefined;
}

/** Waits for the end of a long operation, and gives its result or throws its error. */
export async function resultOfOperation<TResult>(parts: TEndParts, operationId: string): Promise<TResult> {
  const end = await endOf(parts, operationId);
  if (!end) throw createError('request_interrupted', 'The outcome of this request was lost. Check its effect.');

  if (end.error) throw fromErrorData(end.error);
  return structuredClone(end.result) as TResult;
}

/** Ends a long operation with an error, if the time passes and it is still late. */
export async function endIfLate(
  parts: TEndParts,
  operationId: string,
  { limitMs, error, isLate }: { limitMs: number; error: IErrorData; isLate(operation: TLongOperation): boolean },
): Promise<void> {
  const { journal, environment } = parts;
  await withinTime(Promise.allSettled([endOf(parts, operationId)]), environment.clock, limitMs);
  if (!journal.isOpen) return;

  journal.stage(cancelOperations(journal.head, error, (each) => each.operationId === operationId && isLate(each)));
  void journal.flush();
}
