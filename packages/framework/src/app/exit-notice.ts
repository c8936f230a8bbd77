import type { TPrompt } from '@holdfast/interface/session';

/** The part of Node's `process` that says when it has run out of work. Other runtimes may have none. */
const runner = (globalThis as { process?: { on?(event: 'beforeExit', listener: () => void): unknown } }).process;

const notices = new Set<() => void>();
let isListening = false;

function giveNotices(): void {
  for (const notice of notices) {
    notices.delete(notice);
    notice();
  }
}

/** Calls a function once if the process is about to end for lack of work, for as long as it is wanted. */
export function setExitNotice(notice: () => void, isWanted: boolean): void {
  if (!isWanted) {
    notices.delete(notice);
    return;
  }

  notices.add(notice);
  if (!isListening) runner?.on?.('beforeExit', giveNotices);
  isListening = true;
}

/** Why a script that waits for a turn is ending. Node itself says only that an `await` is unsettled. */
export function describeUnanswered(sessionId: string, prompt: TPrompt): string {
  const [what, member] =
    prompt.type === 'permission_request'
      ? [`approval of ${prompt.toolName}`, 'resolvePermission']
      : ['the answer to a question', 'resolveAsk'];

  return `The process is ending while session "${sessionId}" waits for ${what}, and nothing has answered. Listen with session.onPrompt, and answer with ${member}.`;
}
