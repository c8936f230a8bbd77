import { deepFreeze } from '@holdfast/interface/internal';
import type { ILedger } from '@holdfast/interface/log';
import { backoffMs } from '../../kernel/backoff.js';
import { notifyHooks } from '../../kernel/hooks.js';
import type { IWorkScope, TParts } from '../../kernel/session-runtime.js';

/** Code that cannot be set up is reported like a hook that throws, so that it is not tried again without end. */
function reportSetup({ phase, report }: TParts<'phase' | 'report'>, { signal }: IWorkScope): (error: unknown) => void {
  return (error) => {
    if (signal.aborted || !phase.startsWork) throw error;
    report(error);
  };
}

/** Brings an ended turn to the `afterTurn` hooks. A crash before they are done brings it to them again. */
export async function runAfterTurn(
  runtime: TParts<'journal' | 'phase' | 'setup' | 'contextFor' | 'report' | 'credentials'>,
  scope: IWorkScope,
  { turnId, outcome }: ILedger['ended'][number],
): Promise<void> {
  await runtime.journal.flush();

  const ended = deepFreeze({ turnId, outcome });
  await notifyHooks(runtime, 'afterTurn', scope, (hook, context) => hook(ended, context)).catch(
    reportSetup(runtime, scope),
  );

  scope.signal.throwIfAborted();
  runtime.journal.stage([{ type: 'after_turn_done', turnId }]);
}

/** Wakes an extension, and then clears its request unless it has made another. */
export async function runWake(
  runtime: TParts<'journal' | 'phase' | 'setup' | 'contextFor' | 'report' | 'credentials'>,
  scope: IWorkScope,
  wake: ILedger['wakes'][number],
): Promise<void> {
  const { extension, seq } = wake;
  await runtime.journal.flush();
  await notifyHooks(runtime, 'onWake', { ...scope, only: extension }, (hook, context) => hook(context)).catch(
    reportSetup(runtime, scope),
  );

  scope.signal.throwIfAborted();
  const isCurrent = runtime.journal.head.ledger.wakes.some((current) => current.seq === seq);
  if (isCurrent) runtime.journal.stage([{ type: 'wake_change', extension, wakeAt: null }]);
}

const LONGEST_NOTICE_DELAY_MS = 3_600_000;

/** Brings a prompt to the `onPrompt` hooks. If one fails while the prompt is open, they all get it again later. */
export async function runOnPrompt(
  runtime: TParts<'journal' | 'phase' | 'setup' | 'contextFor' | 'report' | 'credentials' | 'environment'>,
  scope: IWorkScope,
  { prompt, failures }: ILedger['unnotified'][number],
): Promise<void> {
  const { journal, environment } = runtime;
  const { promptId } = prompt;
  await journal.flush();

  const notifying = notifyHooks(runtime, 'onPrompt', scope, (hook, context) => hook(deepFreeze(prompt), context));
  const isHeard = await notifying.catch(reportSetup(runtime, scope));
  scope.signal.throwIfAborted();

  const isDone = isHeard || !journal.head.ledger.prompts.some((open) => open.promptId === promptId);
  const retryAt = isDone ? undefined : environment.clock.now() + backoffMs(failures + 3, LONGEST_NOTICE_DELAY_MS);
  journal.stage([{ type: 'prompt_notified', promptId, retryAt }]);
}
