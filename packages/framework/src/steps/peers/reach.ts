import { assertOperationName, createSessionOptionsSchema, parseOperationArgs } from '@holdfast/interface/host';
import { isRecord } from '@holdfast/interface/internal';
import type { IOutboxItem, ISessionState } from '@holdfast/interface/log';
import type { ISessionHost } from '@holdfast/interface/session';
import { isHoldfastError, openOrCreate } from '@holdfast/interface/session';
import { hashBlob } from '@holdfast/interface/store';

type THost = Pick<ISessionHost, 'openSession' | 'createSession'>;

function wasDropped(result: unknown): boolean {
  return isRecord(result) && isRecord(result.outcome) && result.outcome.reason === 'dropped';
}

/** Whether an operation brings another session something that it is waiting for. */
export function isAnswer(operation: string): boolean {
  return ['answerCall', 'reportTask', 'drawOnLimits', 'resolvePermission', 'resolveAsk'].includes(operation);
}

/** Whether an operation stops work in another session. */
export function isStop(operation: string): boolean {
  return operation === 'abort' || operation === 'shutdown';
}

/** Makes one try at a delivery. */
export async function sendItem(
  from: string,
  host: THost,
  { itemId, to, operation, args, create }: IOutboxItem,
): Promise<'done' | 'later'> {
  assertOperationName(operation);

  const link = create ? await openOrCreate(host, createSessionOptionsSchema.parse(create)) : await host.openSession(to);
  const requestId = await hashBlob(new TextEncoder().encode(`${from} ${itemId}`));

  try {
    return wasDropped(await link.call(operation, parseOperationArgs(operation, args), { requestId }))
      ? 'later'
      : 'done';
  } finally {
    await link.close();
  }
}

/** Another session's state, read without its lock. There is none if it has been deleted. */
export async function observeState(host: THost, sessionId: string): Promise<ISessionState | undefined> {
  try {
    const link = await host.openSession(sessionId, { mode: 'observe' });
    let state: ISessionState | undefined;

    await link
      .watch((update) => {
        if (update.type === 'state') state = update.state;
      })
      .finally(() => link.close());
    return state;
  } catch (error) {
    if (isHoldfastError(error, 'session_not_found')) return undefined;
    throw error;
  }
}
