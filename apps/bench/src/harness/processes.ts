import { execFile } from 'node:child_process';
import { delimiter, dirname } from 'node:path';
import { z } from 'zod';
import type { IJob, ISample, TTask } from '../probes/job.js';
import { withScratch } from './folders.js';
import { builtFile } from './places.js';

const TIME_LIMIT_MS = 15 * 60_000;

/** The running Node comes first, so that npm and whatever it builds use that one too. */
const PATH = [dirname(process.execPath), process.env.PATH].join(delimiter);

const OFFLINE = {
  DO_NOT_TRACK: '1',
  LANGSMITH_TRACING: 'false',
  OPENAI_AGENTS_DISABLE_TRACING: '1',
  PI_OFFLINE: '1',
  PI_SKIP_VERSION_CHECK: '1',
  PI_TELEMETRY: '0',
};

const sampleSchema: z.ZodType<ISample> = z.object({
  figures: z.record(z.string(), z.number()),
  work: z.record(z.string(), z.union([z.number(), z.string()])),
  capped: z.string().optional(),
});

class OutOfTimeError extends Error {}

function run(
  command: string,
  args: readonly string[],
  cwd: string,
  env: NodeJS.ProcessEnv,
  timeout = TIME_LIMIT_MS,
): Promise<string> {
  return new Promise((resolve, reject) => {
    const options = {
      cwd,
      env: { ...env, PATH },
      timeout,
      killSignal: 'SIGKILL' as const,
      maxBuffer: 64 * 1024 * 1024,
    };

    const child = execFile(command, args, options, (error, output) => {
      if (!error) return resolve(output);
      if (error.killed) return reject(new OutOfTimeError(`${error.cmd} did not end in ${timeout / 1000} seconds.`));

      const ending = `It ended with ${error.signal ?? error.code}.`;
      reject(new Error([error.message.trim(), output.trim(), ending].filter(Boolean).join('\n'), { cause: error }));
    });
    child.stdin?.end();
  });
}

/** Runs a tool such as npm with the user's own settings, and gives its output. */
export function runTool(command: string, args: string[], cwd: string, env: NodeJS.ProcessEnv = {}): Promise<string> {
  return run(command, args, cwd, { ...process.env, ...env });
}

/** Runs Node with an empty home and none of the user's environment, and gives its output. */
export function runIsolated(args: readonly string[], home: string, timeLimitMs?: number): Promise<string> {
  return run(
    process.execPath,
    args,
    home,
    { ...OFFLINE, NODE_ENV: 'production', HOME: home, TMPDIR: home },
    timeLimitMs,
  );
}

/** Takes one sample in a new process. */
export async function runWorker(job: IJob, task: TTask, timeLimitMs?: number): Promise<ISample> {
  const flags = task.probe === 'heap' ? ['--expose-gc'] : [];
  const args = [...flags, builtFile('worker'), JSON.stringify({ job, task })];
  const output = await withScratch((home) => runIsolated(args, home, timeLimitMs));

  return sampleSchema.parse(JSON.parse(output.slice(output.lastIndexOf('\n') + 1)));
}

/** Takes one sample, or gives it up as capped. It is for work that a system may never pause in. */
export async function runWorkerWithin(seconds: number, job: IJob, task: TTask): Promise<ISample> {
  try {
    return await runWorker(job, task, Math.ceil(seconds * 1000));
  } catch (error) {
    if (error instanceof OutOfTimeError) return { figures: {}, work: {}, capped: `turn not ended in ${seconds} s` };
    throw error;
  }
}
