import { sessionIdSchema } from '@holdfast/interface/session';
import type { IGateway } from '@holdfast/transport';
import type { Hono } from 'hono';
import type { IRouteEnvironment } from '../server/add-routes.js';
import { parameter, route } from '../server/openapi-parts.js';

/** Neither protocol can end a turn, so each has a route for a Stop button. */
export function addStopRoute(app: Hono<IRouteEnvironment>, gateway: IGateway, base: string): void {
  app.post(`${base}/:id/stop`, async (context) => {
    const { result } = await gateway.call(context.var.caller, 'stop', { sessionId: context.req.param('id') });
    return Response.json(result);
  });
}

/** That route, as an OpenAPI path item. */
export function describeStopRoute(base: string, operationId: string): Record<string, object> {
  const content = { 'application/json': { schema: { type: 'object' } } };
  const post = route(operationId, 'End the turn, and give back the messages that waited', content);
  return { [`${base}/{id}/stop`]: { parameters: [parameter('path', 'id', sessionIdSchema)], post } };
}
