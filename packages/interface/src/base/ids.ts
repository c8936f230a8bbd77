import { z } from 'zod';
import { createError } from './errors.js';

const SESSION_ID = /^[A-Za-z0-9][A-Za-z0-9._-]{0,127}$/;
const SESSION_ID_RULE = '1 to 128 letters, digits, dots, dashes and underscores, starting with a letter or digit';

/** A session id, which is safe as a file name and in a URL. */
export const sessionIdSchema = z.string().regex(SESSION_ID, `must be ${SESSION_ID_RULE}`);

/** The id of a turn, call, prompt, request or driver. */
export const idSchema = z.string().min(1).max(256);

/** The name of a tool, extension or value. Every provider accepts it as a tool's name. */
export const nameSchema = z
  .string()
  .regex(
    /^[A-Za-z][A-Za-z0-9_-]{0,63}$/,
    'must be 1 to 64 letters, digits, dashes and underscores, starting with a letter',
  );

/** Throws `invalid_argument` unless this is a legal session id. */
export function assertSessionId(sessionId: string): void {
  if (sessionIdSchema.safeParse(sessionId).success) return;
  throw createError('invalid_argument', `${JSON.stringify(sessionId)} is not a session id. Use ${SESSION_ID_RULE}.`);
}

/** Makes a globally unique id: a UUID, unless a test passes its own function. */
export type TCreateId = () => string;
