import type { IGateway } from '@holdfast/transport';
import type { Context } from 'hono';
import type { IRouteEnvironment } from '../server/add-routes.js';
import { EventStream } from '../server/event-stream.js';

/** Takes a stream before doing the work, so that a request which is past the connection limit changes nothing. */
export async function respondWithStream(
  context: Context<IRouteEnvironment>,
  gateway: IGateway,
  work: (stream: EventStream) => Promise<void>,
  headers?: Record<string, string>,
): Promise<Response> {
  const stream = new EventStream(gateway, context.var.caller, context.req.raw.signal);

  try {
    await work(stream);
    return stream.respond(headers);
  } catch (error) {
    stream.discard();
    throw error;
  }
}
