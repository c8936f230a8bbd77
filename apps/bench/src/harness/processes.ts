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

function run(command: string, args: readonly string[], cwd: string, env: NodeJS.ProcessEnv): Promise<string> {
  return new Promise((resolve, reject) => {
    const options = { cwd, env: { ...env, PATH }, timeout: TIME_LIMIT_MS, maxBuffer: 64 * 1024 * 1024 };

    const child = execFile(command, args, options, (error, output) => {
      if (!error) return resolve(output);

      const ending = error.killed ? 'It ran out of time.' : `It ended with ${error.signal ?? error.code}.`;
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
export function runIsolated(args: readonly string[], home: string): Promise<string> {
  return run(process.execPath, args, home, { ...OFFLINE, NODE_ENV: 'production', HOME: home, TMPDIR: home });
}

/** Takes one sample in a new process. */
export async function runWorker(job: IJob, task: TTask): Promise<ISample> {
  const flags = task.probe === 'heap' ? ['--expose-gc'] : [];
  const args = [...flags, builtFile('worker'), JSON.stringify({ job, task })];
  const output = await withScratch((home) => runIsolated(args, home));

  return sampleSchema.parse(JSON.parse(output.slice(output.lastIndexOf('\n') + 1)));
}
