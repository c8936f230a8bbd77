import type { TLongOperation } from '@holdfast/interface/internal';
import type { TEntryDraft } from '@holdfast/interface/log';
import { toErrorData, toJson } from '@holdfast/interface/session';
import { busyError } from '../../kernel/preconditions.js';
import type { ISessionRuntime, IWorkScope, TParts } from '../../kernel/session-runtime.js';
import { startJob } from '../../kernel/start-job.js';
import type { IOutcome } from './outcome.js';
import { runClear, runRewind } from './rewind.js';
import { noteOfLine, runShellLine } from './shell-line.js';
import { runSkill } from './skill.js';

const CUT_OFF = 'The process stopped while it ran, so its outcome is unknown.';
const SENDER_LOST = "A restart lost its sender's code before it had finished. Ask for it again.";

/** After a crash this runs again from its start, for every kind but a shell line. */
async function perform(runtime: ISessionRuntime, operation: TLongOperation, scope: IWorkScope): Promise<IOutcome> {
  switch (operation.kind) {
    case 'rewind':
      return runRewind(runtime, operation, scope);
    case 'clear':
      return runClear(runtime, operation);
    case 'move':
      await runtime.setup.moveTo(operation.cwd, scope.signal);
      return { result: null };
    case 'shell':
      return runShellLine(runtime, operation, scope);
    case 'skill':
      return runSkill(runtime, operation, scope);
  }
}

async function runToEnd(runtime: ISessionRuntime, operation: TLongOperation, scope: IWorkScope): Promise<void> {
  const { journal, setup } = runtime;
  const { operationId, kind } = operation;
  const isWanted = (): boolean => journal.isOpen && (!scope.signal.aborted || kind === 'shell');

  try {
    await journal.flush();
    const { drafts = [], result } = await runtime.credentials.run(scope, (own) => perform(runtime, operation, own));
    if (!isWanted()) return;

    // Instructions and tools may depend on the values that go back.
    if (kind === 'rewind') setup.invalidate();
    journal.stage([...drafts, { type: 'operation_end', operationId, result: toJson(result) }]);
  } catch (error) {
    if (!isWanted()) return;
    journal.stage([{ type: 'operation_end', operationId, error: toErrorData(error) }]);
  }

  // While a session opens, nothing else would store this, and the opening may be waiting for it.
  void journal.flush();
}

/** The entries that end an operation which must not run, if it must not. */
function refusalOf(
  { journal, senders }: TParts<'journal' | 'senders'>,
  operation: TLongOperation,
): TEntryDraft[] | undefined {
  const state = journal.head;
  const { operationId, kind, isStarted } = operation;

  // Nothing in this process started it, or this would not have been called.
  if (operation.kind === 'shell' && isStarted) {
    return [
      noteOfLine(operation, CUT_OFF),
      { type: 'operation_end', operationId, error: { code: 'request_interrupted', message: CUT_OFF } },
    ];
  }

  if (kind !== 'clear' && kind !== 'move' && senders.isLost(operation.origin)) {
    return [{ type: 'operation_end', operationId, error: { code: 'request_interrupted', message: SENDER_LOST } }];
  }

  // A turn that was queued while it waited for a hook belongs to the conversation as it is.
  const isTooLate = (kind === 'rewind' || kind === 'clear') && !isStarted && state.ledger.queue.length > 0;
  return isTooLate ? [{ type: 'operation_end', operationId, error: toErrorData(busyError(state, kind)) }] : undefined;
}

/** Starts the job of a long operation that is due, unless it is running. */
export function startOperation(runtime: ISessionRuntime, operation: TLongOperation): void {
  const { journal, jobs } = runtime;
  const { operationId, kind, origin, isStarted } = operation;
  if (jobs.has(operationId)) return;

  const refusal = refusalOf(runtime, operation);
  if (refusal) {
    journal.stage(refusal);
    return;
  }

  // Closing gives a rewind time to finish, so that files and conversation go back together.
  const job = {
    key: operationId,
    operationId,
    origin,
    work: kind,
    isHook: kind === 'rewind' || kind === 'clear',
    isShell: kind === 'shell',
  };
  startJob(runtime, job, (scope) => runToEnd(runtime, operation, scope));

  if (!isStarted) journal.stage([{ type: 'operation_start', operationId }]);
}
