import type { Evidence } from '../world/evidence.js';
import { entriesIn, type ILog } from '../world/logs.js';

/** The principal who has only `chat` access. */
export const CUSTOMER = 'customer';

/** What the instructions, the folders, the tools' arguments, the credentials and the errors have in them. */
const HIDDEN = /Work in |\/north|\/south|ticket-\d|token of|Overloaded|key is wrong|simulated failure|\(pid /;

/** What `contextFor` gives. */
export function tokenOf(principal: string): string {
  return `token of ${principal}`;
}

/** Checks one message on its way to the customer. */
export function checkHidden(text: string, evidence: Evidence): void {
  const found = HIDDEN.exec(text);
  if (found)
    evidence.violate(
      9,
      `the customer was sent "${found[0]}" in ${text.slice(Math.max(0, found.index - 80), found.index + 40)}`,
    );
}

/** Guarantee 9: the log names each turn's real sender, its tools had that sender's credentials, and no customer approved. */
export function checkCallers(logs: readonly ILog[], evidence: Evidence): void {
  for (const log of logs) {
    const { sessionId } = log;
    // A turn whose id was lost with a commit can be submitted again, by someone else.
    if (evidence.destroyed.has(sessionId)) continue;

    for (const { turnId, input, by } of entriesIn(log, 'turn_queued')) {
      const sender = evidence.senders.get(input.split(' ')[0] ?? '');
      if (sender === undefined) continue;
      if (by !== sender)
        evidence.violate(9, `${turnId} in ${sessionId} was sent by ${sender}, and is logged as by ${by}`);

      for (const run of evidence.toolRuns.filter((each) => each.sessionId === sessionId && each.turnId === turnId)) {
        evidence.tally('callers: credentials compared');
        if (run.credentials !== tokenOf(sender))
          evidence.violate(9, `a turn by ${sender} ran ${run.ticket} with the ${run.credentials}`);
      }
    }

    for (const { by, resolution, promptId } of entriesIn(log, 'prompt_resolved')) {
      if (by === CUSTOMER && resolution.status === 'decided')
        evidence.violate(9, `the customer decided ${promptId} in ${sessionId}`);
    }
  }
}
