import type { IAuthorizedCaller, IGateway } from '@holdfast/transport';
import type { Hono } from 'hono';

/** What a route under `/v1` knows of its request. */
export interface IRouteEnvironment {
  /** What Hono gives as `context.var`. */
  Variables: { caller: IAuthorizedCaller };
}

/** Adds routes. Those under `/v1` have passed every check, and what they throw becomes an error response. */
export type TAddRoutes = ((routes: Hono<IRouteEnvironment>, gateway: IGateway) => void) & {
  /** Describes the routes as OpenAPI path items, for `openapi.json`. */
  describe?(): Record<string, object>;
};
