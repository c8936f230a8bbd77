import { randomUUID } from 'node:crypto';
import type { IApp } from '@holdfast/framework';
import { policyOf, previewOf, READS } from '@holdfast/interface/log';
import {
  type IInteractiveSession,
  type ITurnHandle,
  isHoldfastError,
  loadFailureError,
  sessionFromLink,
} from '@holdfast/interface/session';
import { DEMO_LABEL, DEMO_MODEL_ID } from '../models/demo-model.js';
import { EXIT, type TExitCode, UsageError } from '../program/exit.js';
import type { IAgentFlags, IOutputFlags, ISessionFlags } from '../program/flags.js';
import { type TStopSignal, whenSignalled } from '../program/signals.js';
import { chooseSession, type ISessionChoice, unfinishedTurns } from '../setup/choose-session.js';
import { createCodingApp } from '../setup/coding-app.js';
import { noteLeftWork } from '../setup/left-work.js';
import { outlastingOutages, whenStoreStaysDown } from '../setup/outages.js';
import { openStore } from '../setup/store.js';
import { readState } from '../setup/stored-state.js';
import { note } from '../terminal/output.js';
import { count } from '../terminal/wording.js';
import { cancelAwaitedWork, endsByItself, followBackgroundWork } from './background-work.js';
import { readInput } from './piped-input.js';
import { isSuccess, reportOf, showingEvents, showReport, type TRunningTurn } from './report.js';
import { answerUnattended } from './unattended.js';

type TRunFlags = IAgentFlags & ISessionFlags & IOutputFlags;
type TInterruption = TStopSignal | 'outage';

function assertHasWork({ options: { sessionId }, stored }: ISessionChoice, input: string | undefined): void {
  if (stored || input !== undefined) return;
  if (sessionId !== undefined) throw loadFailureError(sessionId, { status: 'missing' });

  throw new UsageError('There is nothing to run. Give a prompt, pipe one in, or use --session ID or --continue.');
}

/** Opening can end a turn, such as one that keeps crashing, so those that were stored count too. */
function takeUpUnfinished(session: IInteractiveSession, { stored }: ISessionChoice): Promise<ITurnHandle[]> {
  const views = [...(stored ? [READS.getState(stored)] : []), session.getState()];
  const turnIds = new Set(views.flatMap(unfinishedTurns));

  if (turnIds.size > 0) note(`Taking up ${count(turnIds.size, 'unfinished turn')}.`);
  for (const task of session.listBackgroundTasks().filter(endsByItself))
    note(`Taking up "${previewOf(task.description)}" in the background.`);

  return Promise.all([...turnIds].map((turnId) => session.getTurn(turnId)));
}

async function openSession(app: IApp, { options }: ISessionChoice): Promise<IInteractiveSession> {
  await using first = await app.session(options);
  return await sessionFromLink(await outlastingOutages(app).openSession(first.getSessionId()));
}

/** Throws if the turn is refused. While the store is failing that is not known yet, so an interruption ends the wait. */
async function submit(
  session: IInteractiveSession,
  input: string,
  interrupted: Promise<unknown>,
): Promise<TRunningTurn> {
  const turnId = randomUUID();
  const accepted = session.submit(input, { turnId });

  await Promise.race([accepted, interrupted]);
  return { turnId, completed: accepted.then(({ completed }) => completed) };
}

/** Ctrl-C ends the running turn, the run's own, and the agents and goals that it waits for. Whatever is left is suspended. */
async function stop(app: IApp, session: IInteractiveSession, cause: TInterruption, own?: TRunningTurn): Promise<void> {
  if (cause === 'outage') note('! The store has been failing for a minute, so this run gives up.');

  if (cause === 'SIGINT') {
    const turnIds = new Set([own?.turnId, session.getState().turn?.turnId]);
    for (const turnId of turnIds) if (turnId !== undefined) await session.abort({ turnId }).catch(noteUnstoredStop);
    await cancelAwaitedWork(app, session).catch(noteUnstoredStop);
  }

  if (cause !== 'outage') await noteLeftWork(app, session.getSessionId());
  await app.close();
}

function noteUnstoredStop(error: unknown): void {
  if (!isHoldfastError(error, 'outcome_unknown', 'turn_not_found')) throw error;
  note('! The store is failing, so the stop may not be stored. The turn may go on when the session is next opened.');
}

/** `holdfast run`: one turn or a session's unfinished work, and what follows from it, with nobody to ask. */
export async function run(flags: TRunFlags, ...words: string[]): Promise<TExitCode> {
  await using store = await openStore(flags);
  const choice = await chooseSession(store, flags);
  const app = await createCodingApp(store, flags, { ...choice, attended: true });
  const input = await readInput(words.join(' '));
  assertHasWork(choice, input);

  try {
    const interrupted = Promise.race([whenSignalled(), whenStoreStaysDown(app).then(() => 'outage' as const)]);
    const session = await openSession(app, choice);
    const sessionId = session.getSessionId();
    session.subscribe(showingEvents(session, flags));
    const awaitLaterTurns = followBackgroundWork(session);

    note(`Session ${sessionId} in ${session.getCwd()}`);
    if (session.getActiveModel()?.id === DEMO_MODEL_ID) note(DEMO_LABEL);

    const earlier = await takeUpUnfinished(session, choice);
    const policy = session.getOpenPrompts().length > 0 ? policyOf(await readState(store, sessionId)) : undefined;
    const denied = answerUnattended(session, policy);
    const own = input === undefined ? undefined : await submit(session, input, interrupted);

    const ended = Promise.all([...earlier, ...(own ? [own] : [])].map(reportOf)).then(async (first) => {
      const later = await awaitLaterTurns();
      return [...new Map([...first, ...later].map((turn) => [turn.turnId, turn])).values()];
    });
    const cause = await Promise.race([interrupted, ended.then(() => undefined)]);
    if (cause) await stop(app, session, cause, own);

    const report = { sessionId, turns: await ended, denied, ownTurnId: own?.turnId };
    showReport(report, flags);

    if (cause) return cause === 'outage' ? EXIT.failure : EXIT[cause];
    await noteLeftWork(app, sessionId);
    return isSuccess(report) ? EXIT.success : EXIT.failure;
  } finally {
    await app.close();
  }
}
