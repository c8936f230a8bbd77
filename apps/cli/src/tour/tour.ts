import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { IApp } from '@holdfast/framework';
import { type IInteractiveSession, isHoldfastError, type TErrorCode } from '@holdfast/interface/session';
import { DEMO_LABEL } from '../models/demo-model.js';
import { EXIT, type TExitCode } from '../program/exit.js';
import { whenSignalled } from '../program/signals.js';
import { print } from '../terminal/output.js';
import { describePrompt, indent } from '../terminal/wording.js';
import { childReportSchema, createTourApp, type IChildReport, INPUTS, LEDGER, SESSION_ID } from './scene.js';

/** Beside this file once it is built. */
const CHILD_PROGRAM = new URL('./tour-child.js', import.meta.url);

/** The tour says only what it has just seen to be so. */
function check(claim: string, holds: boolean): void {
  if (!holds) throw new Error(`The tour expected this, and it is not so: ${claim}. Please report it as a bug.`);
  print(`   ok  ${claim}`);
}

function isRefused(request: Promise<unknown>, code: TErrorCode): Promise<boolean> {
  return request.then(
    () => false,
    (error: unknown) => isHoldfastError(error, code),
  );
}

function countLedgerLines(folder: string): number {
  const path = join(folder, LEDGER);
  return existsSync(path) ? readFileSync(path, 'utf8').split('\n').filter(Boolean).length : 0;
}

async function reachApproval(app: IApp, child: ChildProcess): Promise<IChildReport> {
  print(`\n1. A child process (pid ${child.pid}) starts a turn and queues a second.`);
  for (const input of INPUTS) print(`   > ${input}`);

  const [message] = await Promise.race([once(child, 'message'), once(child, 'exit')]);
  const report = childReportSchema.safeParse(message).data;
  if (!report) throw new Error("The tour's child process ended before it reached the approval. Run the tour again.");

  const observer = await app.session({ sessionId: SESSION_ID, mode: 'observe' });
  const { prompts, queue } = observer.getState();
  await observer.release();

  check(`the first turn waits for ${prompts.map(describePrompt).join()}`, prompts[0]?.promptId === report.promptId);
  check('the second turn is in the queue', queue[0]?.turnId === report.turnIds[1]);
  check('no other process can write to the session', await isRefused(app.openSession(SESSION_ID), 'session_locked'));
  return report;
}

async function kill(child: ChildProcess, folder: string): Promise<void> {
  print('\n2. The child is killed, with no chance to save anything.');

  const exited = once(child, 'exit');
  child.kill('SIGKILL');
  await exited;

  check('it died of SIGKILL', child.signalCode === 'SIGKILL');
  check('the command has not run', countLedgerLines(folder) === 0);
}

async function reopen(app: IApp, { promptId, turnIds }: IChildReport): Promise<IInteractiveSession> {
  print(`\n3. This process (pid ${process.pid}) opens the same session.`);
  const session = await app.session({ sessionId: SESSION_ID });

  check('the same approval is still open', session.getOpenPrompts()[0]?.promptId === promptId);
  check('the second turn is still in the queue', session.getQueue()[0]?.turnId === turnIds[1]);
  return session;
}

async function approve(session: IInteractiveSession, report: IChildReport, folder: string): Promise<void> {
  print('\n4. It approves the command, and then tries to approve it again.');
  const allow = (): Promise<void> => session.resolvePermission(report.promptId, 'allow');

  await allow();
  check('the second answer is refused', await isRefused(allow(), 'prompt_settled'));

  for (const [index, turnId] of report.turnIds.entries()) {
    const { stopReason, response } = await (await session.getTurn(turnId)).completed;
    check(`turn ${index + 1} finished`, stopReason === 'completed');
    print(indent(response, '       '));
  }

  const { entries } = await session.readHistory();
  const starts = entries.filter((entry) => entry.type === 'tool_start' && entry.toolName === 'bash');
  const ranOnce = starts.length === 1 && countLedgerLines(folder) === 1;
  check(`the tool ran once: the log has one start, and ${LEDGER} one line`, ranOnce);
}

async function play(app: IApp, child: ChildProcess, folder: string): Promise<TExitCode> {
  const report = await reachApproval(app, child);
  await kill(child, folder);
  await approve(await reopen(app, report), report, folder);

  print('\nBoth turns outlived the crash. Next, try the chat: "holdfast", or "npm start" at a terminal.');
  return EXIT.success;
}

/** `holdfast demo`: a real crash and recovery, in a temporary folder. */
export async function playTour(): Promise<TExitCode> {
  print(`Holdfast keeps an agent's session when its process dies. This tour kills one.\n${DEMO_LABEL}`);

  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'holdfast-tour-')));
  const app = await createTourApp(folder);
  const child = fork(CHILD_PROGRAM, { cwd: folder, stdio: ['ignore', 'ignore', 'inherit', 'ipc'] });

  try {
    return await Promise.race([whenSignalled().then((signal) => EXIT[signal]), play(app, child, folder)]);
  } finally {
    child.kill('SIGKILL');
    await app.close();
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}
