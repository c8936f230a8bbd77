import { createError, type IHoldfastError, isHoldfastError, messageOf } from '@holdfast/interface/session';
import { z } from 'zod';

const serverErrorSchema = z.object({ code: z.string(), severity: z.string() });

/** A lost connection, a server that is stopping, starting or full. */
const OUTAGE_STATES = /^(08...|57P0[1235]|53300)$/;
/** A read-only server, a full disk, or a failure of the server's files. */
const UNWRITABLE_STATES = /^(25006|53100|58...)$/;
const LOST_RACE_STATES = ['40001', '40P01'];
const PROTOCOL_VIOLATION = '08P01';

export function isOutage(error: unknown): boolean {
  const reply = serverErrorSchema.safeParse(error).data;
  if (!reply) return !(error instanceof TypeError || error instanceof RangeError);

  // Poolers end a connection with this state when their server is away. Otherwise it means wrong parameters.
  if (reply.code === PROTOCOL_VIOLATION) return reply.severity === 'FATAL';
  return OUTAGE_STATES.test(reply.code);
}

/** Whether the same statement may work if it is sent again. */
export function mayPass(error: unknown): boolean {
  return isOutage(error) || LOST_RACE_STATES.includes(serverErrorSchema.safeParse(error).data?.code ?? '');
}

/** Whether a statement failed on a server that may answer every read and still store nothing. */
export function isUnwritable(error: unknown): boolean {
  return UNWRITABLE_STATES.test(serverErrorSchema.safeParse(error).data?.code ?? '');
}

function adviceFor(error: unknown, sqlState = ''): string {
  if (sqlState.startsWith('28')) return 'Check the user and the password.';
  if (sqlState === '3D000') return 'Create that database, or name another.';
  if (sqlState === '42501') return 'Grant the user that right, or choose another schema.';
  return isOutage(error) ? 'Check that the server is running and can be reached.' : "See the server's log.";
}

/** The driver's error is not kept as the cause, since it can hold the client, and with that the password. */
export function databaseError(address: string, error: unknown): IHoldfastError {
  const sqlState = serverErrorSchema.safeParse(error).data?.code;
  const problem = messageOf(error instanceof AggregateError ? error.errors[0] : error);
  const message = `Could not use PostgreSQL at ${address}: ${problem}. ${adviceFor(error, sqlState)}`;

  return createError('store_failed', message, { details: sqlState ? { sqlState } : undefined });
}

/** Whether a statement failed on a unique index. */
export function isDuplicate(error: unknown): boolean {
  return isHoldfastError(error, 'store_failed') && error.details?.sqlState === '23505';
}

export function storeClosedError(): IHoldfastError {
  return createError('wrong_state', 'This PostgreSQL store, or its pool, is closed. Make a new store.');
}
