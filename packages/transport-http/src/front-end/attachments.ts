import { createError } from '@holdfast/interface/session';

/** The base64 in a data URL. The server fetches no other URL, since that would lend its network to the client. */
export function readDataUrl(url: string): { mediaType: string; data: string } {
  const header = /^data:([^;,]*)[^,]{0,256};base64,/i.exec(url.slice(0, 512));
  if (header) return { mediaType: header[1] || 'application/octet-stream', data: url.slice(header[0].length) };

  throw createError('invalid_argument', 'An attachment is a link, which is never fetched. Send a base64 data URL.');
}
