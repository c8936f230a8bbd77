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

/** The turns that a call waits for, and whether it needs all of them or any one. */
interface IAwaited {
  turns: IAwaitedTurn[];
  mode: 'all' | 'any';
}

function awaitedBy({ ledger }: ISessionState, { status, suspension }: IOpenCall): IAwaited {
  const wait = status === 'suspended' ? suspension?.wait : undefined;
  if (wait?.type !== 'tasks') return { turns: wait?.type === 'turn' ? [wait] : [], mode: 'all' };

  const turns = ledger.tasks.flatMap((task) =>
    task.kind === 'agent' && task.status === 'running' && wait.taskIds.includes(task.taskId)
      ? [{ sessionId: task.sessionId, turnId: task.taskId }]
      : [],
  );
  const mayEndOtherwise = wait.mode === 'any' && turns.length < wait.taskIds.length;
  return { turns: mayEndOtherwise ? [] : turns, mode: wait.mode };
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

/** How many sessions one check may read, which bounds its cost where many wait for many. */
const MAX_VISITS = 1000;

/**
 * Follows waits from session to session. If this wait can never end, it gives a way that ends in a session which is on it
 * already. That is the first session, if any way leads back there.
 */
async function findCircle(
  host: ISessionHost,
  path: string[],
  { turns, mode }: IAwaited,
  visits = { count: 0 },
): Promise<string[] | undefined> {
  async function circleThrough(turn: IAwaitedTurn): Promise<string[] | undefined> {
    const longer = [...path, turn.sessionId];
    const circles = path.includes(turn.sessionId) ? [longer] : [];
    const state =
      circles.length > 0 || ++visits.count > MAX_VISITS ? undefined : await observeState(host, turn.sessionId);

    for (const call of state?.ledger.turn?.calls ?? []) {
      const circle = state && (await findCircle(host, longer, awaitedBy(state, call), visits));
      if (circle) circles.push(circle);
    }
    // The answer to a turn that has ended is on its way, whatever its session waits for now.
    return circles.length > 0 && !(await hasEnded(host, turn)) ? preferOwn(circles) : undefined;
  }

  const circles: string[][] = [];
  for (const turn of turns) {
    const circle = await circleThrough(turn);
    if (circle) circles.push(circle);
    else if (mode === 'any') return undefined;
  }
  return preferOwn(circles);
}

const leadsBack = (circle: string[]): boolean => circle[0] === circle.at(-1);
const preferOwn = (circles: string[][]): string[] | undefined => circles.find(leadsBack) ?? circles[0];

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
      const waits = awaitedBy(journal.head, call);
      if (waits.turns.length > 0)
        jobs.start({ key: `deadlock:${call.callId}:${journal.head.seq}` }, (signal) =>
          this.#check(call, waits, signal),
        );
    }
  }

  async #check(call: IOpenCall, waits: IAwaited, signal: AbortSignal): Promise<void> {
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
    // A circle among others is theirs to end.
    if (!circle || !leadsBack(circle) || signal.aborted || !turn?.calls.includes(call)) return;

    const message = `These sessions wait for each other, so none could ever go on: ${circle.join(' → ')}. This wait was given up.`;
    journal.stage([
      { type: 'warning', turnId: turn.turnId, code: 'deadlock', message },
      ...endCall(journal.head, turn.turnId, call, { status: 'error', content: message }),
      ...recallDelegated(call),
    ]);
  }
}
