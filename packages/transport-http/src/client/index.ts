/**
 * The HTTP client alone, for browsers.
 * @module transport-http/client
 */
export type { IRemoteHost, TConnectionState } from '@holdfast/transport';
export { connectHttp } from './connect.js';
export type { IConnectHttpOptions } from './requester.js';
