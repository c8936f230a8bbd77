/**
 * What carriers share: the gateway and guard on the server, the remote host on the client, and JSON-RPC between them.
 * @module transport
 */
export type { TToken } from './client/address.js';
export type { IClientOptions, IReconnectOptions, TConnectionState } from './client/options.js';
export type { IOutageOptions } from './client/outlast-outages.js';
export type { IRemoteHost, IRemoteSessionOptions } from './client/remote-host.js';
export type { ITransportLimits, TMessageLimits } from './protocol/limits.js';
export { PROTOCOL_VERSION } from './protocol/version.js';
export { connectDuplex } from './rpc/connect-duplex.js';
export { createDuplexPair, type IDuplex, type IDuplexListener } from './rpc/duplex.js';
export { type IServeDuplexOptions, refuseDuplex, serveDuplex } from './rpc/serve-duplex.js';
export { createGateway, type IGatewayOptions } from './server/gateway.js';
export type { IGateway } from './server/gateway-contract.js';
export {
  bearerTokenOf,
  createGuard,
  type IAccessOptions,
  type IAuthorizedCaller,
  type IGuard,
} from './server/guard.js';
export type { IListeningServer, IListenOptions } from './server/listening.js';
