/**
 * A route that speaks AG-UI, for `HttpAgent` and what is built on it.
 * @module ag-ui
 */
export { agUiRoutes } from './routes.js';
