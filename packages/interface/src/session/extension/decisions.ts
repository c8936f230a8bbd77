import type { TCreateId } from '../../base/ids.js';
import type { ILoopSpec, ISessionLoopState } from '../../execution/tasks.js';
import type { TOperationArgs, TOperationResult } from '../contract/operations.js';
import type { TEntryDraft } from '../log/entries.js';
import type { IOrigin } from '../log/origin.js';
import type { ISessionState } from '../state/state.js';

/** The operations that an extension carries out, and not the core. */
export type TFeatureOperation = 'approvePlan' | 'revisePlan' | 'steerLoop';

/** Decides an operation. Its entries are stored as one commit, and a turn among them runs for the operation's caller. */
export type TDecide<TName extends TFeatureOperation> = (
  args: TOperationArgs<TName>,
  session: { state: ISessionState; now: number; createId: TCreateId },
) => { entries: TEntryDraft[]; result: TOperationResult<TName> };

/**
 * The pure part of an extension. It is synchronous and works on the latest state, so it cannot race with anything. It
 * holds for every sender, so it must come from the app or its `configure`.
 */
export interface IExtensionDecisions {
  /**
   * The entries that must be stored now, or none. It is asked after every change and at each wake time, and its entries
   * join the commit that made them due. A turn among them names the `origin` on whose limits it draws, such as a task's.
   * `canRun` is false for a message whose `context` a restart has lost.
   */
  due?(state: ISessionState, now: number, canRun: (origin: IOrigin | undefined) => boolean): readonly TEntryDraft[];
  /** A later extension's take the place of an earlier one's. */
  operations?: { [TName in TFeatureOperation]?: TDecide<TName> };
  /** Gives a new loop its limits and its first time, or refuses it by throwing. */
  planLoop?(loop: ILoopSpec, now: number): Pick<ISessionLoopState, 'maxIterations' | 'expiresAt' | 'nextAt'>;
}
