import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { createError } from '@holdfast/interface/session';
import { z } from 'zod';
import { findLivingProcess } from '../shell/group-members.js';
import { ifInReach, undefinedOn } from '../system-error.js';
import { findMissingMount, type IMount } from './mount-check.js';

/** Bubblewrap does not say when it has made its mounts, so it is looked at again and again. */
const POLL_MS = 2;

const infoSchema = z.object({ 'child-pid': z.int() });

/** Holds a sandbox back, after its mounts and before its command, until the mounts are seen to be the planned ones. */
export class StartGate {
  /** Where bubblewrap's `--info-fd` writes. */
  readonly infoFile: string;
  /** The named pipe for its `--block-fd`. It must open that to write too, or our death would let it go on. */
  readonly pipe: string;
  #admitted: { pid: number; start: string } | undefined;

  constructor(
    scratch: string,
    private readonly planned: readonly IMount[],
  ) {
    this.infoFile = join(scratch, 'info');
    this.pipe = join(scratch, 'gate');
  }

  /** Runs bubblewrap through `run`, whose signal must end it. Throws once it has ended if the gate stayed shut. */
  async around<TResult>(
    given: AbortSignal | undefined,
    run: (signal: AbortSignal) => Promise<TResult>,
  ): Promise<TResult> {
    const controller = new AbortController();
    const stop = (): void => controller.abort();
    const signal = given ? AbortSignal.any([given, controller.signal]) : controller.signal;

    const opening = this.#open(signal);
    opening.catch(stop);
    const result = await run(signal).finally(stop);

    await this.#endSandbox();
    await opening;
    return result;
  }

  /** Past the gate, a sandbox leaves our process group before it is set to die with bubblewrap, which may be dead by then. */
  async #endSandbox(): Promise<void> {
    if (!this.#admitted) return;

    const { pid, start } = this.#admitted;
    while (findLivingProcess(pid)?.start === start) {
      try {
        process.kill(pid, 'SIGKILL');
      } catch (error) {
        undefinedOn('ESRCH')(error);
      }
      await delay(POLL_MS);
    }
  }

  async #open(signal: AbortSignal): Promise<void> {
    while (!signal.aborted) {
      try {
        if (this.#openIfReady()) return;
      } catch (error) {
        // Bubblewrap has ended, and its output says why.
        undefinedOn('ENOENT', 'ESRCH', 'EINVAL')(error);
      }
      await delay(POLL_MS);
    }
  }

  #openIfReady(): boolean {
    const info = ifInReach(() => readFileSync(this.infoFile, 'utf8')) ?? '';
    if (!info.trimEnd().endsWith('}')) return false;

    // It gives up its capabilities after the last mount.
    const pid = infoSchema.parse(JSON.parse(info))['child-pid'];
    if (!/^CapEff:\s*0+$/m.test(readFileSync(`/proc/${pid}/status`, 'utf8'))) return false;

    const missing = findMissingMount(pid, this.planned);
    if (missing) {
      const message = `${missing.place} changed while the sandbox was starting, so nothing ran. Try again, or first stop what is changing it.`;
      throw createError('wrong_state', message);
    }

    const start = findLivingProcess(pid)?.start;
    if (start === undefined) return false;
    this.#admitted = { pid, start };

    // Opened for reading too, a pipe does not wait for a reader.
    writeFileSync(this.pipe, '\n', { flag: 'r+' });
    return true;
  }
}
