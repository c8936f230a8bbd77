// The code under test. It asks only for the two slices of a session that it uses.
import type { ISessionEvents, ISessionPromptResolution } from '@holdfast/interface/session';

/** Approves refunds up to an amount, and leaves every other prompt to a person. Gives the function that stops it. */
export function approveSmallRefunds(session: ISessionEvents & ISessionPromptResolution, limit: number): () => void {
  return session.onPrompt(async (prompt) => {
    if (prompt.type !== 'permission_request' || prompt.toolName !== 'refund') return;

    const { amount } = prompt.input;
    if (typeof amount === 'number' && amount <= limit) await session.resolvePermission(prompt.promptId, 'allow');
  });
}
