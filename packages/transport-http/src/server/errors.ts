import type { TReportError } from '@holdfast/interface/session';
import { PROTOCOL_VERSION } from '@holdfast/transport';
import { httpStatusOf, toClientError } from '@holdfast/transport/carrier';
import { HEADERS } from '../headers.js';

const HEADERS_BY_STATUS: Record<number, Record<string, string>> = {
  401: { 'WWW-Authenticate': 'Bearer' },
  429: { 'Retry-After': '1' },
};

/** The response for anything that was thrown: `{ error: { code, message, details } }`, with a fitting status. */
export function errorResponse(error: unknown, report: TReportError): Response {
  const status = httpStatusOf(error);
  // By the version, a client tells this from a proxy's error of the same shape.
  const headers = { ...HEADERS_BY_STATUS[status], [HEADERS.protocol]: String(PROTOCOL_VERSION) };

  return Response.json({ error: toClientError(error, report) }, { status, headers });
}
