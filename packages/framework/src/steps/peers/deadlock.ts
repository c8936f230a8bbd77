import { endCall, recallDelegated } from '@holdfast/interface/internal';
import type { IOpenCall, ISessionState } from '@holdfast/interface/log';
import type { ISessionHost } from '@holdfast/interface/session';
import { isHoldfastError } from '@holdfast/interface/session';
import { withinTime } from '../../kernel/bounded-wait.js';
import type { TParts } from '../../kernel/session-runtime.js';
import { observeState } from './reach.js';

const RETRY_DELAY_MS = 5000;

/** A turn in another session that a call waits for. */
interface IAwaitedTurn {
  sessionId: string;
  turnId: string;
}

/** The turns that must all end before a call can go on. */
function turnsAwaitedBy({ ledger }: ISessionState, { status, suspension }: IOpenCall): IAwaitedTurn[] {
  const wait = status === 'suspended' ? suspension?.wait : undefined;
  if (wait?.type === 'turn') return [wait];
  if (wait?.type !== 'tasks' || (wait.mode === 'any' && wait.taskIds.length > 1)) return [];

  return ledger.tasks.flatMap((task) =>
    task.kind === 'agent' && task.status === 'running' && wait.taskIds.includes(task.taskId)
      ? [{ sessionId: task.sessionId, turnId: task.taskId }]
      : [],
  );
}

/** A turn that has not been delivered yet has not ended. */
async function hasEnded(host: ISessionHost, { sessionId, turnId }: IAwaitedTurn): Promise<boolean> {
  const link = await host.openSession(sessionId, { mode: 'observe' });
  try {
    return (await link.call('getTurn', { turnId })).status === 'ended';
  } catch (error) {
    if (isHoldfastError(error, 'turn_not_found')) return false;
    throw error;
  } finally {
    await link.close();
  }
}

/** Follows waits from session to session, and gives the sessions on a way that leads back to the first. */
async function findCircle(
  host: ISessionHost,
  path: string[],
  waits: IAwaitedTurn[],
  seen = new Set<string>(),
): Promise<string[] | undefined> {
  for (const wait of waits) {
    const { sessionId } = wait;
    if (seen.has(sessionId)) continue;

    let circle: string[] | undefined = [...path, sessionId];
    if (sessionId !== path[0]) {
      seen.add(sessionId);
      const state = await observeState(host, sessionId);
      const next = state?.ledger.turn?.calls.flatMap((call) => turnsAwaitedBy(state, call)) ?? [];
      circle = await findCircle(host, circle, next, seen);
    }
    // The answer to a turn that has ended is on its way, whatever its session waits for now.
    if (circle && !(await hasEnded(host, wait))) return circle;
  }
  return undefined;
}

/** Fails a call that waits, through other sessions, for its own turn to end. The wait that closes a circle finds it. */
export class DeadlockCheck {
  readonly #checked = new WeakSet<IOpenCall>();

  constructor(private readonly runtime: TParts<'journal' | 'jobs' | 'host' | 'environment'>) {}

  /** Checks each waiting call once while the session is loaded. */
  start(): void {
    const { journal, jobs } = this.runtime;

    for (const call of journal.head.ledger.turn?.calls ?? []) {
      if (call.status !== 'suspended' || this.#checked.has(call)) continue;

      this.#checked.add(call);
      const waits = turnsAwaitedBy(journal.head, call);
      if (waits.length > 0)
        jobs.start({ key: `deadlock:${call.callId}:${journal.head.seq}` }, (signal) =>
          this.#check(call, waits, signal),
        );
    }
  }

  async #check(call: IOpenCall, waits: IAwaitedTurn[], signal: AbortSignal): Promise<void> {
    const { journal, host, environment } = this.runtime;
    await journal.flush();

    const circle = await findCircle(host, [journal.head.header.sessionId], waits).catch(async (error: unknown) => {
      // A session that cannot be read for good waits for nothing, and whoever needs it reports that.
      if (!isHoldfastError(error, 'store_failed', 'server_unavailable')) return undefined;

      environment.reportRepeated(error);
      await withinTime(
        new Promise((resolve) => signal.addEventListener('abort', resolve)),
        environment.clock,
        RETRY_DELAY_MS,
      );
      this.#checked.delete(call);
      return undefined;
    });
    const { turn } = journal.head.ledger;
    if (!circle || signal.aborted || !turn?.calls.includes(call)) return;

    const message = `These sessions wait for each other, so none could ever go on: ${circle.join(' → ')}. This wait was given up.`;
    journal.stage([
      { type: 'warning', turnId: turn.turnId, code: 'deadlock', message },
      ...endCall(journal.head, turn.turnId, call, { status: 'error', content: message }),
      ...recallDelegated(call),
    ]);
  }
}
