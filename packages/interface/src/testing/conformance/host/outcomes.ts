import type { TErrorCode } from '../../../base/errors.js';
import { textOf } from '../../../model/content.js';
import type { IInteractiveSession } from '../../../session/contract/session.js';
import type { ITurnHandle } from '../../../session/contract/slices.js';
import type { TMessage, TToolStatus } from '../../../session/log/messages.js';
import { type IExecutionResult, isTurnNotRunError, type TTurnNotRunReason } from '../../../session/log/turns.js';
import { assertEqual, assertRejects } from '../suite.js';

/** Each message as "role: text". */
export function linesOf(messages: readonly TMessage[]): string[] {
  return messages.map((message) => `${message.role}: ${textOf(message)}`);
}

/** What became of each call of a turn. */
export function callStatusesOf({ messages }: IExecutionResult): TToolStatus[] {
  return messages.flatMap((message) => (message.role === 'tool' ? [message.status] : []));
}

/** Fails the case unless the turn never ran, for this reason. */
export async function assertNotRun({ completed }: ITurnHandle, reason: TTurnNotRunReason): Promise<void> {
  await assertRejects(completed, 'turn_not_run', `the ${reason} turn`);

  const error = await completed.catch((thrown: unknown) => thrown);
  assertEqual(isTurnNotRunError(error) && error.reason, reason, 'the reason why the turn did not run');
}

/** Fails the case unless the action is refused with this code, and leaves the session as it was. */
export async function assertRefused(
  session: IInteractiveSession,
  action: () => Promise<unknown>,
  code: TErrorCode,
  what: string,
): Promise<void> {
  // The log may grow all the same, because a host may note that it has seen a request.
  const read = (): unknown => [{ ...session.getState(), seq: 0 }, session.listRuntimeTools()];
  const before = read();

  await assertRejects(action, code, what);
  assertEqual(read(), before, `the session after ${what}`);
}
