import { errorDataSchema } from '@holdfast/interface/host';
import { type IErrorData, LIMITS, type TReportError } from '@holdfast/interface/session';
import { z } from 'zod';
import { toClientError } from '../protocol/errors.js';

/** An operation's method is this and then its name. */
export const OPERATION_PREFIX = 'session/';

const idSchema = z.union([z.string().max(LIMITS.nameLength), z.number(), z.null()]);

/** The id of a JSON-RPC request. */
export type TRpcId = z.infer<typeof idSchema>;

/** Finds the id of a request that is wrong in some other way. */
export const anyIdSchema = z.object({ id: idSchema }).catch({ id: null });

export const requestSchema = z.object({
  jsonrpc: z.literal('2.0'),
  id: idSchema.optional(),
  method: z.string().max(256),
  params: z.unknown().default({}),
});

export const watchIdSchema = z.looseObject({ watchId: z.union([z.string().max(256), z.number()]) });

export const serverMessageSchema = z.union([
  z.object({ method: z.string(), params: z.unknown().optional() }),
  z.object({ id: idSchema, error: z.object({ data: errorDataSchema }) }),
  z.object({ id: idSchema, result: z.unknown() }),
]);

const SERVER_ERROR = -32000;
const STANDARD_CODES = new Map<unknown, number>([
  ['malformed_json', -32700],
  ['malformed_request', -32600],
  ['unknown_operation', -32601],
  ['invalid_argument', -32602],
  ['internal', -32603],
]);

/** A JSON-RPC reply that holds an error. */
export interface IErrorReply {
  jsonrpc: '2.0';
  id: TRpcId;
  error: { code: number; message: string; data: IErrorData };
}

/** The reply for anything that was thrown. Its `data` is the coded error. */
export function errorReply(id: TRpcId, error: unknown, report: TReportError): IErrorReply {
  const data = toClientError(error, report);
  const code = STANDARD_CODES.get(data.details?.reason) ?? STANDARD_CODES.get(data.code) ?? SERVER_ERROR;
  return { jsonrpc: '2.0', id, error: { code, message: data.message, data } };
}
