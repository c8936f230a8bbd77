import { accessSync, constants, createReadStream, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { messageOf } from '@holdfast/interface/session';
import type { IImportReport } from '@holdfast/interface/session-mobility';
import { importSession } from '@holdfast/mobility';
import { EXIT, type TExitCode, UsageError } from '../program/exit.js';
import type { IOutputFlags, IStoreFlags } from '../program/flags.js';
import { openStore } from '../setup/store.js';
import { note, print, printJson } from '../terminal/output.js';
import { count } from '../terminal/wording.js';

type TFlags = IStoreFlags & IOutputFlags & { session?: string; name?: string };

function assertReadable(path: string): void {
  try {
    accessSync(path, constants.R_OK);
  } catch (error) {
    throw new UsageError(`Could not read "${path}" (${messageOf(error)}). Check the path.`);
  }

  if (!statSync(path).isFile()) throw new UsageError(`"${path}" is a folder or a pipe. Give a file.`);
}

function describe({ format, messages, messagesOnBranch, files, unansweredCalls, skipped }: IImportReport): string {
  const place = format === 'messages' ? 'item' : 'line';
  const lines = [`Imported ${count(messages, 'message')} and ${count(files, 'file')} (format: ${format}).`];

  if (messagesOnBranch < messages) lines.push(`The conversation goes on from ${count(messagesOnBranch, 'message')}.`);
  if (unansweredCalls > 0) lines.push(`${count(unansweredCalls, 'call')} had no result, and will not be run.`);
  if (skipped.length > 0) lines.push('Skipped:');

  return [...lines, ...skipped.map((kind) => `  ${kind.count} x ${kind.what}, from ${place} ${kind.firstAt}`)].join(
    '\n',
  );
}

/** `holdfast sessions import`. The session works in this folder, since a file must not choose what tools can reach. */
export async function importFile(flags: TFlags, path: string): Promise<TExitCode> {
  assertReadable(path);

  const options = { sessionId: flags.session, name: flags.name, cwd: resolve() };
  await using store = await openStore(flags);
  const report = await importSession(store, () => createReadStream(path), options);

  if (flags.output === 'text') {
    note(describe(report));
    print(report.sessionId);
  } else {
    printJson(report);
  }
  return EXIT.success;
}
