import { messageOf, toErrorData } from '@holdfast/interface/session';
import { ApplicationFailure, Context } from '@temporalio/activity';
import { z } from 'zod';
import type { IActivities } from '../workflow/contract.js';
import { type IStayHome, Stay } from './stay.js';

const HEARTBEATS_PER_TIMEOUT = 6;

const nudgeSchema = z.tuple([z.enum(['requests', 'replay']), z.string()]);

interface IStayRecord {
  stay: Stay;
  token: number;
  ended: Promise<unknown>;
}

/** The sessions that Temporal has given to this worker. */
export class Stays implements IActivities {
  readonly #records = new Map<string, IStayRecord>();

  constructor(private readonly home: IStayHome) {}

  /** Resolves once gateways can nudge this worker. */
  async listen(): Promise<void> {
    const { cluster, channel } = this.home;

    cluster.listener.onReconnect(() => {
      for (const { stay } of this.#records.values()) stay.nudge('requests');
    });

    await cluster.listener.listen(channel, (payload) => {
      const [nudge, sessionId] = nudgeSchema.parse(payload.split(' '));
      this.#records.get(sessionId)?.stay.nudge(nudge);
    }).ready;
  }

  /** Temporal cancels an activity only once, so it does not tell those that timed out that the worker is closing. */
  leaveAll(): void {
    for (const { stay } of this.#records.values()) stay.leave();
  }

  readonly runSession = async (sessionId: string): Promise<number | null> => {
    const { cluster } = this.home;
    const { info, heartbeat, cancellationSignal } = Context.current();
    const { heartbeatTimeoutMs = cluster.heartbeatTimeoutMs, currentAttemptScheduledTimestampMs: token } = info;

    const stay = new Stay(this.home, { sessionId, token });
    const beating = setInterval(heartbeat, heartbeatTimeoutMs / HEARTBEATS_PER_TIMEOUT);

    cancellationSignal.addEventListener('abort', () => {
      const isUnheard = messageOf(cancellationSignal.reason) === 'TIMED_OUT';
      if (isUnheard) stay.doubt();
      else stay.leave();
    });

    try {
      return await this.#runAlone(sessionId, stay, token);
    } catch (error) {
      cluster.report(error);

      // Temporal keeps a failure in its history, so it gets the code and none of the text.
      const { code } = toErrorData(error);
      throw ApplicationFailure.retryable(`The session stopped with ${code}. The worker's log says why.`, code);
    } finally {
      clearInterval(beating);
    }
  };

  /** Temporal may hand a session to the very worker that it has given up on, and then the later attempt wins. */
  async #runAlone(sessionId: string, stay: Stay, token: number): Promise<number | null> {
    const earlier = this.#records.get(sessionId);
    if (earlier && earlier.token > token) throw new Error(`A later attempt at session "${sessionId}" is under way.`);
    earlier?.stay.leave();

    const running = Promise.resolve(earlier?.ended).then(() => stay.run());
    const record = { stay, token, ended: Promise.allSettled([running]) };
    this.#records.set(sessionId, record);

    try {
      return await running;
    } finally {
      if (this.#records.get(sessionId) === record) this.#records.delete(sessionId);
    }
  }
}
