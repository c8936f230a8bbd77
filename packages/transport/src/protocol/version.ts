import { createError } from '@holdfast/interface/session';
import { helloSchema, type IHello } from './messages.js';
import { parseReply } from './replies.js';

/** Goes up only when a client and a server of different versions could no longer understand each other. */
export const PROTOCOL_VERSION = 1;

/** Throws unless the other side speaks this version. The error lists those that would do, for a client to fall back on. */
export function assertProtocolVersion(version: number | string): void {
  if (String(version) === String(PROTOCOL_VERSION)) return;

  const message = `Protocol version ${version} is not supported, only ${PROTOCOL_VERSION}. Upgrade the older side.`;
  throw createError('invalid_argument', message, {
    details: { reason: 'protocol_version', supported: [PROTOCOL_VERSION] },
  });
}

/** Reads a server's greeting. The version comes first, because the rest may differ between versions. */
export function parseHello(value: unknown): IHello {
  assertProtocolVersion(parseReply(helloSchema.pick({ protocolVersion: true }), value, 'greeting').protocolVersion);
  return parseReply(helloSchema, value, 'greeting');
}
