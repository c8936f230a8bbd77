import { inspect } from 'node:util';
import { Worker } from 'node:worker_threads';
import type { ITrialRequest, TWorkerMessage } from './protocol.js';

const CHECK_EVERY_MS = 100;

/** The main thread's stack, so that what overflows there does so here. */
const RESOURCE_LIMITS = { stackSizeMb: 1.2, maxOldGenerationSizeMb: 1024 };

/** When a trial counts as hung. */
export interface IPatience {
  /** Processor time, which a busy machine does not stretch. */
  busyMs: number;
  /** Time on the clock in which the thread had nothing to do. */
  idleMs: number;
}

/** How a trial ended. */
export interface IVerdict {
  input?: string | Uint8Array;
  isPast: boolean;
  pastMeans?: string;
  failures: string[];
}

/** Runs trials in a worker thread, one at a time, and replaces the thread when it dies or hangs. */
export class Supervisor {
  #worker: Worker | undefined;

  constructor(
    private readonly program: URL,
    private readonly patience: IPatience,
  ) {}

  async run(request: ITrialRequest): Promise<IVerdict> {
    this.#worker ??= new Worker(this.program, { resourceLimits: RESOURCE_LIMITS });
    const worker = this.#worker;
    let input: IVerdict['input'];
    let watchdog: NodeJS.Timeout | undefined;

    try {
      return await new Promise((resolve, reject) => {
        watchdog = this.#watch(worker, reject);
        worker.removeAllListeners('message').removeAllListeners('error').on('error', reject);
        worker.on('message', (message: TWorkerMessage) => {
          if (message.type === 'input') input = message.input;
          else resolve({ ...message, input });
        });
        worker.postMessage(request);
      });
    } catch (error) {
      await this.close();
      return { input, isPast: false, failures: [typeof error === 'string' ? error : `Unhandled: ${inspect(error)}`] };
    } finally {
      clearInterval(watchdog);
    }
  }

  async close(): Promise<void> {
    await this.#worker?.terminate();
    this.#worker = undefined;
  }

  #watch(worker: Worker, onHang: (problem: string) => void): NodeJS.Timeout {
    const { busyMs, idleMs } = this.patience;
    const cpuAtStart = process.cpuUsage();
    const loopAtStart = worker.performance.eventLoopUtilization();

    return setInterval(() => {
      const { user, system } = process.cpuUsage(cpuAtStart);
      if ((user + system) / 1000 > busyMs) onHang(`Hang: it was still computing after ${busyMs} ms.`);

      const { idle } = worker.performance.eventLoopUtilization(loopAtStart);
      if (idle > idleMs) onHang(`Hang: it was still waiting after ${idleMs} ms.`);
    }, CHECK_EVERY_MS);
  }
}
