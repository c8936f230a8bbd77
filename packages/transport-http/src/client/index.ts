/**
 * The HTTP client alone, for browsers.
 * @module client
 */
export type { IRemoteHost, TConnectionState } from '@holdfast/transport';
export { connect } from './connect.js';
export type { IConnectOptions } from './requester.js';
