/**
 * Routes that speak the AI SDK's UI message stream, for `useChat`.
 * @module transport-http/ai-sdk
 */
export { aiSdkRoutes, type IAiSdkRoutesOptions } from './routes.js';
