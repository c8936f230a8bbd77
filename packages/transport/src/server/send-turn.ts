import { parseOperationArgs } from '@holdfast/interface/host';
import { resultOf } from '@holdfast/interface/log';
import {
  type IExecutionResult,
  type ISessionLink,
  sessionFromLink,
  type TReportError,
} from '@holdfast/interface/session';
import type { EndSignal } from '../protocol/end-signal.js';
import type { ICallParams } from '../protocol/messages.js';

/** Submits a turn and waits for its result, unless the client leaves first. The turn goes on either way. */
export async function sendTurn(
  link: ISessionLink,
  { args, requestId }: ICallParams,
  departure: EndSignal,
  onError: TReportError,
): Promise<IExecutionResult> {
  const borrowed: ISessionLink = {
    sessionId: link.sessionId,
    call: (...parameters) => link.call(...parameters),
    watch: (...parameters) => link.watch(...parameters),
    open: (sessionId) => link.open(sessionId),
    close: () => Promise.resolve(),
  };

  const status = await link.call('submit', parseOperationArgs('submit', args), { requestId });
  if (status.status === 'ended') return resultOf(status.turnId, status.outcome, status.messages);

  const session = await sessionFromLink(borrowed, { onError });
  try {
    return await departure.race((await session.getTurn(status.turnId)).completed);
  } finally {
    await session.release();
  }
}
