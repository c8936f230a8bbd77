import {
  alarmsOf,
  endTurn,
  expiryOf,
  getWake,
  type IActiveTurn,
  type ISessionState,
  nextStep,
  settingsOf,
  settlePrompt,
  systemClock,
  type TEntryDraft,
  type TStep,
  toErrorData,
} from '@holdfast/interface/session';
import { backgroundDue, startProcesses } from '../background/background-duties.js';
import { wakeForTasks } from '../background/reports.js';
import { runCompaction } from '../compaction/run-compaction.js';
import type { ISessionRuntime } from '../runtime/session-runtime.js';
import { type ITaskLabel, Tasks } from '../runtime/tasks.js';
import { callModel } from './call-model.js';
import { openTurn, showSteering } from './open-turn.js';
import { Outbox } from './outbox.js';
import { runCall } from './run-call.js';
import { runAfterTurn, runWake } from './side-hooks.js';
import { finishTurn } from './structured-output.js';
import { type ITurnWork, turnWork } from './turn-work.js';

/**
 * Does what the state says is due. It keeps no position of its own: whenever the state moves, a task ends or a timer
 * fires, it asks `nextStep` again, and starts whatever is not running yet.
 */
export class TurnLoop {
  readonly tasks = new Tasks((label, failure) => this.#onSettled(label, failure));

  readonly #outbox: Outbox;
  #isRunning = false;
  #isAdvancing = false;
  #timer: { at: number; cancel(): void } | undefined;

  constructor(
    private readonly runtime: ISessionRuntime,
    private readonly onQuiet: () => void,
  ) {
    this.#outbox = new Outbox(runtime);
  }

  /** Whether the session has work now, or has a turn that opening it again would interrupt. */
  get needsProcess(): boolean {
    const { head } = this.runtime.journal;
    const wakeAt = getWake(head);

    if (wakeAt !== null && wakeAt <= this.runtime.environment.clock.now()) return true;
    return head.ledger.turn !== undefined && settingsOf(head).onRestart === 'interrupt';
  }

  /** Unfinished work starts on the event loop's next round, so that whoever opened the session can listen first. */
  start(): void {
    this.#isRunning = true;
    if (getWake(this.runtime.journal.head) !== null) systemClock.setTimer(() => this.advance(), 0);
  }

  /** Starts nothing more. Tools that are running and hooks get `graceMs` to finish, and the rest stops now. */
  async halt(graceMs: number): Promise<void> {
    this.#isRunning = false;
    this.#setTimer(undefined);

    const { turn, prompts } = this.runtime.journal.head.ledger;
    const mayFinish = ({ callId, isHook }: ITaskLabel): boolean =>
      isHook === true ||
      (turn?.calls.some((call) => call.callId === callId && call.status === 'running') === true &&
        !prompts.some((prompt) => prompt.callId === callId));

    this.tasks.stop((label) => graceMs === 0 || !mayFinish(label));
    await this.tasks.drain(this.runtime.environment.clock, graceMs);
    this.tasks.stop(() => true);
  }

  advance(): void {
    if (this.#isAdvancing) return;

    const { journal } = this.runtime;
    let isJudging = false;
    this.#isAdvancing = true;

    try {
      for (let seq = -1; seq !== journal.head.seq; ) {
        seq = journal.head.seq;
        this.tasks.stop((label) => isStale(label, journal.head));
        if (this.#isRunning) isJudging = this.#startWhatIsDue();
      }
    } finally {
      this.#isAdvancing = false;
    }

    // A call that is being judged will soon store its start or its prompt, and can take the rest along.
    if (isJudging) journal.flushSoon();
    else void journal.flush();

    if (this.tasks.isEmpty) this.onQuiet();
  }

  /** Says whether any call is being judged. */
  #startWhatIsDue(): boolean {
    const { runtime } = this;
    const { head } = runtime.journal;
    const now = runtime.environment.clock.now();
    const step = nextStep(head, now);

    const expired = head.ledger.prompts.find((prompt) => expiryOf(head, prompt) <= now);
    if (expired) {
      runtime.journal.stage(settlePrompt(head, expired, { status: 'expired' }));
      runtime.inlineAsks.get(expired.promptId)?.(null);
      return false;
    }

    const background = backgroundDue(head, now);
    if (background.length > 0) {
      runtime.journal.stage(background);
      return false;
    }

    // Launching a process moves the state on, and then the step is decided again.
    startProcesses(runtime);
    if (runtime.journal.head !== head) return false;

    const { wakes } = head.ledger;
    for (const wake of wakes.filter(({ wakeAt }) => wakeAt <= now)) {
      this.tasks.start({ key: `wake:${wake.extension}`, isHook: true }, (signal) => runWake(runtime, signal, wake));
    }

    const retryTimes = this.#outbox.deliverDue(now);
    const times = ['until' in step ? step.until : undefined, ...alarmsOf(head), ...retryTimes];
    this.#setTimer(
      times.filter((time) => time !== undefined && time > now && time !== Infinity).sort((a = 0, b = 0) => a - b)[0],
    );

    if (step.type !== 'run_tools') {
      this.#take(step);
      return false;
    }

    for (const call of step.calls) {
      this.#work(step.turn, { key: `call:${call.callId}`, callId: call.callId }, (work) => runCall(work, call));
    }
    return step.calls.some((call) => call.status !== 'running');
  }

  #take(step: Exclude<TStep, { type: 'run_tools' }>): void {
    const { runtime } = this;
    const { journal } = runtime;

    switch (step.type) {
      case 'start_turn': {
        const { turnId, source, driverId, directCall } = step.turn;
        journal.stage([{ type: 'turn_start', turnId, source, driverId, isDirect: directCall && true }]);
        break;
      }
      case 'open_turn':
        this.#work(step.turn, { key: 'open' }, openTurn);
        break;
      case 'show_steering':
        this.#work(step.turn, { key: `steer:${step.turn.steering[0]?.id}` }, showSteering);
        break;
      case 'start_tick': {
        const { turnId, tick } = step.turn;
        const messageId = runtime.environment.createId();
        journal.stage([...addNotes(journal.head), { type: 'tick_start', turnId, tick: tick + 1, messageId }]);
        break;
      }
      case 'call_model':
        this.#work(step.turn, { key: `model:${step.turn.messageId}:${step.turn.attempt}` }, callModel);
        break;
      case 'end_tick': {
        const { turnId, tick, tickUsage } = step.turn;
        journal.stage([{ type: 'tick_end', turnId, tick, usage: tickUsage }]);
        break;
      }
      case 'finish':
        journal.stage(finishTurn(journal.head, step.turn, step.stopReason, runtime.environment.createId));
        break;
      case 'after_turn':
        this.tasks.start({ key: `after:${step.turnId}`, isHook: true }, (signal) =>
          runAfterTurn(runtime, signal, step),
        );
        break;
      case 'report_tasks':
        journal.stage(wakeForTasks(step.tasks, runtime.environment.createId()));
        break;
      case 'add_notes':
        journal.stage(addNotes(journal.head));
        break;
      case 'start_compaction':
        journal.stage([{ type: 'compact_start', ...step.compaction }]);
        break;
      case 'compact': {
        const { compactionId } = step.compaction;
        this.tasks.start({ key: compactionId, compactionId }, (signal) =>
          runCompaction(runtime, signal, step.compaction),
        );
        break;
      }
      case 'wait':
        break;
    }
  }

  #work(turn: IActiveTurn, label: ITaskLabel, run: (work: ITurnWork) => Promise<void>): void {
    const { turnId } = turn;
    this.tasks.start({ ...label, turnId }, (signal) => run(turnWork(this.runtime, turn, signal)));
  }

  /** A task of the running turn that throws fails that turn. */
  #onSettled({ turnId }: ITaskLabel, failure?: { error: unknown }): void {
    const { journal, feed } = this.runtime;
    const { turn } = journal.head.ledger;

    if (failure && turn && turn.turnId === turnId) {
      journal.stage(
        endTurn(journal.head, turn, { result: { error: toErrorData(failure.error) }, reply: feed.state.live }),
      );
    } else if (failure) {
      this.runtime.report(failure.error);
    }

    this.advance();
  }

  #setTimer(at: number | undefined): void {
    if (this.#timer?.at === at) return;
    this.#timer?.cancel();
    this.#timer = undefined;
    if (at === undefined) return;

    const { clock } = this.runtime.environment;
    const fire = (): void => {
      this.#timer = undefined;
      this.advance();
    };
    this.#timer = { at, cancel: clock.setTimer(fire, at - clock.now()) };
  }
}

/** Whether the turn, the process task or the compaction that a task works for has ended. */
function isStale({ turnId, compactionId, taskId }: ITaskLabel, { ledger }: ISessionState): boolean {
  if (turnId !== undefined) return turnId !== ledger.turn?.turnId;
  if (taskId !== undefined) return !ledger.tasks.some((task) => task.taskId === taskId && task.status === 'running');
  return compactionId !== undefined && compactionId !== ledger.compaction?.compactionId;
}

function addNotes({ ledger }: ISessionState): TEntryDraft[] {
  return ledger.notes.map((message) => ({ type: 'user_message', message }));
}
