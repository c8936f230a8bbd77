import type { TWorkKind } from '@holdfast/interface/internal';
import type { IActiveTurn, IOrigin } from '@holdfast/interface/log';
import { originOf } from '@holdfast/interface/log';
import type { IJobLabel } from './jobs.js';
import { describeLostContext } from './preconditions.js';
import type { IWorkScope, TParts } from './session-runtime.js';

const SWITCH = 'switch';

/** A job, and the work and the message that it belongs to. */
export interface IJob extends IJobLabel {
  origin: IOrigin;
  work?: TWorkKind;
}

type TRun = (scope: IWorkScope) => Promise<void>;

/** Starts a job with what the sender of its message brought. */
export function startJob({ senders, jobs }: TParts<'senders' | 'jobs'>, job: IJob, run: TRun): void {
  const { origin, work, turnId } = job;
  const sender = senders.of(origin);

  jobs.start(job, (signal) => sender.run(() => run({ signal, origin, sender, work, turnId })));
}

/** Starts a job of the running turn, once the session is set up with that turn's code. Without its `context`, it waits. */
export function startTurnJob(
  runtime: TParts<'senders' | 'jobs' | 'journal' | 'setup' | 'credentials'>,
  turn: IActiveTurn,
  label: IJobLabel,
  run: TRun,
): void {
  const { senders, jobs, journal, setup } = runtime;
  const { turnId } = turn;
  const origin = originOf(journal.head, turnId, turn);

  if (senders.isLost(origin)) {
    const isTold = journal.head.ledger.turn?.warnings.some(({ code }) => code === 'context_lost');
    if (!isTold)
      journal.stage([{ type: 'warning', turnId, code: 'context_lost', message: describeLostContext(turnId) }]);
    return;
  }

  const { code } = senders.of(origin);
  const withCredentials: TRun = (scope) => runtime.credentials.run(scope, run);

  if (setup.runsWith(code) && !jobs.has(SWITCH))
    startJob(runtime, { turnId, origin, work: 'turn', ...label }, withCredentials);
  else startJob(runtime, { turnId, origin, work: 'turn', key: SWITCH }, ({ signal }) => setup.switchTo(code, signal));
}
