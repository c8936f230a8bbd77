import { CommanderError } from 'commander';
import { note, watchOutputs } from '../terminal/output.js';
import { createProgram } from './commands.js';
import { EXIT, type TExitCode, UsageError } from './exit.js';

function describeMisuse({ message }: CommanderError): string {
  const [problem = '', suggestion] = message.replace(/^error: /, '').split('\n');
  const advice = suggestion?.replace(/^\((.*)\)$/, '$1') ?? 'Add --help to see what the command takes.';
  return `${problem.charAt(0).toUpperCase()}${problem.slice(1).replace(/\.$/, '')}. ${advice}`;
}

async function reportFailure(error: unknown): Promise<TExitCode> {
  if (error instanceof CommanderError) {
    if (error.exitCode === 0) return EXIT.success;
    if (error.code !== 'commander.help') note(describeMisuse(error));
    return EXIT.usage;
  }

  const { isHoldfastError, messageOf } = await import('@holdfast/interface/session');
  note(messageOf(error));
  if (process.env.HOLDFAST_DEBUG && error instanceof Error) note(error.stack ?? '');

  const isMisuse = error instanceof UsageError || isHoldfastError(error, 'invalid_argument', 'too_large');
  return isMisuse ? EXIT.usage : EXIT.failure;
}

/** Runs one command line, and sets the process's exit code. */
export async function main(args: readonly string[]): Promise<void> {
  watchOutputs();

  try {
    await createProgram().parseAsync(args, { from: 'user' });
  } catch (error) {
    process.exitCode = await reportFailure(error);
  }
}
