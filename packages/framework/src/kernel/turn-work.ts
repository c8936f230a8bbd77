import type { IActiveTurn, TEntryDraft } from '@holdfast/interface/log';
import type { IExtras } from './journal.js';
import type { ISessionRuntime, IWorkScope } from './session-runtime.js';

/** One piece of a turn's work. Once the turn has ended, `stage` and `flush` throw, and so the work unwinds. */
export interface ITurnWork extends IWorkScope {
  runtime: ISessionRuntime;
  turnId: string;
  /** The turn as it was when this work began. */
  turn: IActiveTurn;
  stage(drafts: readonly TEntryDraft[], extras?: IExtras): void;
  flush(): Promise<void>;
}

/** Ties a piece of work to its turn. */
export function turnWork(runtime: ISessionRuntime, turn: IActiveTurn, scope: IWorkScope): ITurnWork {
  const { signal, origin, sender, work } = scope;

  return {
    signal,
    origin,
    sender,
    work,
    runtime,
    turn,
    turnId: turn.turnId,

    stage(drafts, extras): void {
      signal.throwIfAborted();
      runtime.journal.stage(drafts, extras);
    },

    async flush(): Promise<void> {
      await runtime.journal.flush();
      signal.throwIfAborted();
    },
  };
}
