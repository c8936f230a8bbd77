import { turnSettingsOf } from '@holdfast/interface/internal';
import { getContextState, type IActiveTurn, type ISessionState } from '@holdfast/interface/log';
import { createError, type ICompaction, type IContextState, type IHoldfastError } from '@holdfast/interface/session';

/** The tokens that no compaction can free: the instructions, the tools, and the running turn's request. */
export function floorOf(state: ISessionState, context: IContextState): number {
  return context.instructions + context.tools + (state.ledger.turn?.requestTokens ?? 0);
}

/** The error for a context that cannot be made to fit. It names what takes the room. */
export function contextTooLarge(state: ISessionState, cause?: unknown, newTokens = 0): IHoldfastError {
  const context = getContextState(state);
  const { contextWindow, instructions, tools } = context;
  const request = (state.ledger.turn?.requestTokens ?? 0) + newTokens;
  const history = Math.max(0, context.usedTokens - floorOf(state, context));

  const message =
    `The request does not fit the model's window${contextWindow ? ` of ${contextWindow} tokens` : ''}. ` +
    `Instructions take about ${instructions} tokens, tools ${tools}, this turn's input ${request} and history ` +
    `${history}. Make the largest of these smaller, or use a model with a larger window.`;
  return createError('context_too_large', message, { details: { instructions, tools, request, history }, cause });
}

/** Throws if an input could never fit, so that it is kept out of the conversation and burdens no later turn. */
export function assertInputFits(state: ISessionState, tokens: number): void {
  const context = getContextState(state);
  if (floorOf(state, context) + tokens >= (context.contextWindow ?? Infinity))
    throw contextTooLarge(state, undefined, tokens);
}

/** The compaction that must come before the next model call, if any. Throws if none could make the request fit. */
export function compactionDue(state: ISessionState, turn: IActiveTurn): Omit<ICompaction, 'compactionId'> | undefined {
  const context = getContextState(state);
  const { usedTokens, contextWindow = Infinity } = context;
  const floor = floorOf(state, context);
  if (floor >= contextWindow) throw contextTooLarge(state);

  const { autoCompact, compactAt } = turnSettingsOf(state, turn);
  if (!autoCompact || turn.compactedFor.length > 0 || turn.hasFailedCompaction) return undefined;

  // Measured against the room that is left for history, so that large instructions do not cause one at every tick.
  return usedTokens - floor > (contextWindow - floor) * compactAt ? { reason: 'auto' } : undefined;
}

/** Whether a compaction could help after a provider said that the request was too large. */
export function mayCompactAfterOverflow(state: ISessionState, turn: IActiveTurn): boolean {
  const { summary, messages } = state.branch;
  const hasHistory =
    summary !== undefined || messages.some((message) => message.turnId !== turn.turnId || message.role !== 'user');

  return hasHistory && turnSettingsOf(state, turn).autoCompact && !turn.compactedFor.includes('overflow');
}
