import { settingsOf } from '@holdfast/interface/internal';
import { createError, OWNER_DRIVER_ID, truncateMiddle } from '@holdfast/interface/session';
import type { IShell, IShellResult } from '@holdfast/interface/tool';
import { untilAborted } from '../../runtime/bounded-wait.js';
import type { ISessionRuntime } from '../../runtime/session-runtime.js';
import type { TChange } from '../operation.js';
import { assertNotPaused } from '../preconditions.js';

function describeEnding({ exitCode, timedOut }: IShellResult): string {
  if (timedOut) return 'It timed out.';
  return exitCode === null ? 'It was stopped.' : `Its exit code was ${exitCode}.`;
}

/** Runs as a job, so that aborting or closing the session stops it. */
function runOn(shell: IShell, runtime: ISessionRuntime, id: string, command: string): Promise<IShellResult> {
  return new Promise((resolve, reject) => {
    runtime.jobs.start({ key: `shell:${id}`, isShell: true }, async (signal) => {
      await (async () => shell.run({ command, cwd: runtime.journal.head.info.cwd, signal }))().then(resolve, reject);
    });
  });
}

export const executeBash: TChange<'executeBash'> = async (
  { command, description, driverId = OWNER_DRIVER_ID },
  scope,
) => {
  const { runtime } = scope;
  assertNotPaused(runtime);

  const { shell } = runtime.toolkit;
  if (!shell) throw createError('capability_unavailable', 'This session has no shell. Add an extension that has one.');

  const id = runtime.environment.createId();
  await scope.begin();
  const ran = await untilAborted(runOn(shell, runtime, id, command), runtime.signal);

  const output = truncateMiddle(ran.output, settingsOf(scope.state).maxToolResultLength);
  const intro = `I ran a shell command${description ? ` (${description})` : ''}. ${describeEnding(ran)}`;
  const content = [{ type: 'text' as const, text: `${intro}\n\n$ ${command}\n${output}` }];

  const message = { id, role: 'user' as const, content, source: 'user' as const, driverId };
  return scope.commit([{ type: 'note_queued', message }], { output, exitCode: ran.exitCode, timedOut: ran.timedOut });
};
