import { RequestError } from '@agentclientprotocol/sdk';
import type { TReportError } from '@holdfast/interface/session';
import { toClientError } from '@holdfast/transport/carrier';

const INVALID_PARAMS = -32_602;
const INTERNAL_ERROR = -32_603;
const NOT_FOUND = -32_002;

const CODES: Record<string, number> = {
  invalid_argument: INVALID_PARAMS,
  too_large: INVALID_PARAMS,
  session_not_found: NOT_FOUND,
};

/** An error as the protocol has it. Editors show the message, and `data` has Holdfast's own code. */
export function requestErrorOf(error: unknown, report: TReportError): RequestError {
  const { message, ...data } = toClientError(error, report);
  return new RequestError(CODES[data.code] ?? INTERNAL_ERROR, message, data);
}
