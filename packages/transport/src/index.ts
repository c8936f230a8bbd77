/**
 * What carriers share: the gateway and guard on the server, the remote host on the client, and JSON-RPC between them.
 * @module transport
 */
export { baseUrlOf, currentToken, type TToken } from './client/address.js';
export type { IChannel, TDial } from './client/channel.js';
export { asError, type IClientOptions, type IReconnectOptions, type TConnectionState } from './client/connection.js';
export { connectChannel, type IRemoteHost, type IRemoteSessionOptions } from './client/remote-host.js';
export { Ending } from './protocol/ending.js';
export * from './protocol/errors.js';
export * from './protocol/heartbeat.js';
export * from './protocol/limits.js';
export {
  assertProtocolVersion,
  helloSchema,
  type ICallParams,
  type ICallReply,
  type ICreateParams,
  type IDeleteParams,
  type IHello,
  type IOpened,
  type ITarget,
  type IWatchParams,
  openedSchema,
  PROTOCOL_VERSION,
  pageSchema,
  parseHello,
  type TWatchMessage,
  watchMessageSchema,
} from './protocol/messages.js';
export { answerInForm, questionForm, type TAnswerField, type TQuestionForm } from './question-form.js';
export { connectDuplex } from './rpc/connect-duplex.js';
export { createDuplexPair, type IDuplex, type IDuplexListener } from './rpc/duplex.js';
export { type IServeDuplexOptions, refuseDuplex, serveDuplex } from './rpc/serve-duplex.js';
export { Gateway, type IGatewayOptions } from './server/gateway.js';
export { bearerTokenOf, createGuard, type IAccessOptions, type IGuard } from './server/guard.js';
