import type { TErrorCode } from '../../../base/errors.js';
import { textOf } from '../../../model/content.js';
import type { IInteractiveSession } from '../../../session/contract/session.js';
import type { ITurnHandle } from '../../../session/contract/slices.js';
import type { TMessage, TToolStatus } from '../../../session/log/messages.js';
import { type IExecutionResult, isTurnNotRunError, type TTurnNotRunReason } from '../../../session/log/turns.js';
import type { ISessionHost } from '../../../session/ports/host.js';
import type { ISessionQuery } from '../../../session/ports/listing.js';
import { assertEqual, assertRejects } from '../suite.js';

/** One field of each item. */
export function pluck<TItem, TKey extends keyof TItem>(items: readonly TItem[], key: TKey): TItem[TKey][] {
  return items.map((item) => item[key]);
}

/** The ids on the first page of a listing. */
export async function listIds(host: ISessionHost, query?: ISessionQuery): Promise<string[]> {
  return pluck((await host.listSessions(query)).sessions, 'sessionId');
}

/** The result of a turn, once it has ended. */
export async function resultOf(session: IInteractiveSession, turnId: string): Promise<IExecutionResult> {
  return (await session.getTurn(turnId)).completed;
}

/** Each message as "role: text". */
export function linesOf(messages: readonly TMessage[]): string[] {
  return messages.map((message) => `${message.role}: ${textOf(message)}`);
}

/** What became of each call of a turn. */
export function callStatusesOf({ messages }: IExecutionResult): TToolStatus[] {
  return messages.flatMap((message) => (message.role === 'tool' ? [message.status] : []));
}

/** Fails the case unless the object has these fields. Its other fields may be anything. */
export function assertFields<TValue extends object>(
  actual: TValue | undefined,
  expected: NoInfer<Partial<TValue>>,
  what: string,
): void {
  const compared = Object.entries(actual ?? {}).filter(([key]) => key in expected);
  assertEqual(Object.fromEntries(compared), expected, what);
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

/** Fails the case unless one of two racing actions succeeds, and the other is refused with this code. */
export async function assertOneWins(rivals: Promise<unknown>[], code: TErrorCode, what: string): Promise<void> {
  const statuses = pluck(await Promise.allSettled(rivals), 'status');

  assertEqual(statuses.sort(), ['fulfilled', 'rejected'], `what became of the ${what}s`);
  await assertRejects(Promise.all(rivals), code, `the later ${what}`);
}
