/**
 * A route that speaks AG-UI, for `HttpAgent` and what is built on it.
 * @module transport-http/ag-ui
 */
export { agUiRoutes } from './routes.js';
