import { estimateMessageTokens, getContextState, type ISessionState, settingsOf } from '@holdfast/interface/log';
import type { ICompaction, TMessage } from '@holdfast/interface/session';
import { floorOf } from '../model/when-to-compact.js';

/** After a compaction, history takes this share of what would start another. */
const TARGET_SHARE = 0.5;

/** Of the target, the share that goes to the summary. The rest goes to recent messages. */
const SUMMARY_SHARE = 0.4;
const SUMMARY_TOKENS = { least: 50, most: 4000 };

/** After an overflow, the real window is taken to be at most this share of the request that did not fit. */
const OVERFLOW_SHARE = 0.75;

/** What a compaction will do. */
export interface ICompactionPlan {
  /** What the summary must cover. It includes the request that is kept, since the rest makes little sense without. */
  older: TMessage[];
  /** The id of the last of them. */
  through: string;
  /** The ids of those among them that stay word for word. */
  keep: string[];
  summaryTokens: number;
  /** What the summarising requests must fit in. */
  contextWindow: number;
}

/** Where the recent messages that fit a budget begin. It is never between a call and its result, and never the start. */
function findCut(messages: readonly TMessage[], budget: number, isPinned: (message: TMessage) => boolean): number {
  let cut = messages.length;
  let tokens = 0;

  for (const [index, message] of [...messages.entries()].slice(1).reverse()) {
    if (!isPinned(message)) tokens += estimateMessageTokens([message]);
    if (tokens > budget) break;
    if (message.role !== 'tool') cut = index;
  }
  return cut;
}

/** Decides what to summarise and what to keep. There is no plan for an empty conversation. */
export function planCompaction(
  state: ISessionState,
  { reason, targetTokens }: ICompaction,
): ICompactionPlan | undefined {
  const { messages } = state.branch;
  const context = getContextState(state);
  const floor = floorOf(state, context);

  const { contextWindow: declared = Infinity } = context;
  const contextWindow = reason === 'overflow' ? Math.min(declared, context.usedTokens * OVERFLOW_SHARE) : declared;

  const room = Math.max(0, contextWindow - floor) * settingsOf(state).compactAt;
  const target = targetTokens ?? Math.min(room, context.usedTokens - floor) * TARGET_SHARE;
  const summaryTokens = Math.round(
    Math.max(SUMMARY_TOKENS.least, Math.min(SUMMARY_TOKENS.most, target * SUMMARY_SHARE)),
  );

  // The budget is in the provider's tokens, and messages are measured by the estimate.
  const scale = Math.max(1, context.messages / Math.max(1, state.branch.tokens.messages));
  const turnId = state.ledger.turn?.turnId;
  const isPinned = (message: TMessage): boolean =>
    turnId !== undefined && message.role === 'user' && message.turnId === turnId;

  // A reply stays for as long as one of its calls has no result.
  const { turn } = state.ledger;
  const openReply = turn?.calls.length ? messages.findLastIndex((message) => message.id === turn.messageId) : -1;
  const cut = findCut(messages, (target - summaryTokens) / scale, isPinned);

  const older = messages.slice(0, openReply === -1 ? cut : Math.min(cut, openReply));
  const through = older.at(-1)?.id;
  if (through === undefined) return undefined;

  const keep = older.filter(isPinned).map((message) => message.id);
  return { older, through, keep, summaryTokens, contextWindow: contextWindow / scale };
}
