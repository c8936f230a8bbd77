import type { TReportError } from '@holdfast/interface/session';
import { publicErrorOf, statusOf } from '@holdfast/transport';

const HEADERS_BY_STATUS: Record<number, Record<string, string>> = {
  401: { 'WWW-Authenticate': 'Bearer' },
  429: { 'Retry-After': '1' },
};

/** The response for anything that was thrown: `{ error: { code, message, details } }`, with a fitting status. */
export function errorResponse(error: unknown, report: TReportError): Response {
  const status = statusOf(error);
  return Response.json({ error: publicErrorOf(error, report) }, { status, headers: HEADERS_BY_STATUS[status] });
}
