import { ACCESS_LEVELS, createSessionOptionsSchema, errorDataSchema, liveEventSchema } from '@holdfast/interface/host';
import { entrySchema } from '@holdfast/interface/log';
import { z } from 'zod';

const caller = z.object({ principal: z.string(), access: z.enum(ACCESS_LEVELS) }).optional();
const seq = z.int().nonnegative();

/** What a gateway asks of the worker that has a session. */
export const requestSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('create'), caller, options: createSessionOptionsSchema }),
  z.object({ type: z.literal('delete'), caller, createdAt: z.number().optional() }),
  z.object({
    type: z.literal('call'),
    caller,
    mode: z.enum(['drive', 'observe']),
    operation: z.string(),
    args: z.unknown(),
    requestId: z.string(),
  }),
]);

/** `seq` is the last entry that the request can have caused. */
export const replySchema = z.object({ seq, result: z.unknown().optional(), error: errorDataSchema.optional() });

/** What a worker tells the gateways of a session. All but live events and a shutdown are in the tables too. */
export const newsSchema = z.discriminatedUnion('type', [
  /** `after` is the id of the commit before. */
  z.object({ type: z.literal('commit'), after: z.string(), id: z.string(), entries: z.array(entrySchema) }),
  /** The log has changed, up to `seq` if that is given, and must be read. */
  z.object({ type: z.literal('changed'), seq: seq.optional() }),
  /** `after` and `seq` are the last commit and the last entry that were stored before the event. */
  z.object({ type: z.literal('live'), after: z.string(), seq, event: liveEventSchema }),
  /** The reply in progress, if there is one, has been sent from its start. */
  z.object({ type: z.literal('replayed') }),
  z.object({ type: z.literal('closed'), error: errorDataSchema }),
  /** Without `reply`, it must be read from the request's row. */
  z.object({ type: z.literal('answered'), id: z.string(), reply: replySchema.optional() }),
]);

/** What a gateway asks of the worker that has a session. */
export type TRequest = z.infer<typeof requestSchema>;

/** What became of a request. */
export interface IReply extends z.infer<typeof replySchema> {}

/** What a worker tells the gateways of a session. */
export type TNews = z.infer<typeof newsSchema>;

/** What a gateway can nudge a worker to do for a session: look at its requests, or send its reply in progress. */
export type TNudge = 'requests' | 'replay';
