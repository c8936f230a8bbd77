import { memoized } from '../../base/memoized.js';
import { estimateTextTokens, estimateToolTokens } from '../../model/tokens.js';
import type { ISessionSetup, IToolInfo } from '../log/settings.js';
import { activeModelOf, activeToolsOf } from '../state/settings.js';
import type { ISessionState } from '../state/state.js';

/** What fills the model's window, in tokens. The parts are estimates, and the provider's last count corrects the total. */
export interface IContextState {
  usedTokens: number;
  /** Left out when the model's window is not known. */
  contextWindow?: number;
  /** From 0 to 1, or more. */
  usedShare?: number;
  instructions: number;
  tools: number;
  summary: number;
  messages: number;
}

const instructionTokens = memoized((setup: ISessionSetup) => estimateTextTokens(setup.instructions));
const toolTokens = memoized((tool: IToolInfo) => estimateToolTokens([tool]));

/** What fills the model's window. */
export function getContextState(state: ISessionState): IContextState {
  const { branch, ledger } = state;
  const instructions = instructionTokens(ledger.setup);
  const tools = activeToolsOf(state).reduce((total, tool) => total + toolTokens(tool), 0);
  const { summary } = branch.tokens;
  const messages = Math.max(0, branch.tokens.messages + branch.tokens.correction);

  const usedTokens = instructions + tools + summary + messages;
  const contextWindow = activeModelOf(state)?.contextWindow;
  if (contextWindow === undefined) return { usedTokens, instructions, tools, summary, messages };

  const usedShare = usedTokens / contextWindow;
  return { usedTokens, contextWindow, usedShare, instructions, tools, summary, messages };
}
