import type { IncomingMessage, Server } from 'node:http';
import type { Duplex } from 'node:stream';
import { callSafely } from '@holdfast/interface/host';
import { createError, type ICaller, isHoldfastError } from '@holdfast/interface/session';
import { type IGateway, type IGuard, refuseDuplex, serveDuplex } from '@holdfast/transport';
import { assertGateway, httpStatusOf, transportReasonOf } from '@holdfast/transport/carrier';
import { WebSocketServer } from 'ws';
import { SOCKET_PATH, SUBPROTOCOL } from '../handshake.js';
import { peerDuplex } from './peer-duplex.js';
import { declineUpgrade, refuseUpgrade, requestOf, subprotocolsOf } from './upgrade-request.js';

/** Enough for the greeting that a client sends before it reads its refusal. */
const REFUSED_FRAME_BYTES = 1024;

/** Where to serve. What `serveHttp` of `@holdfast/transport-http/node` gives fits. */
export interface IWebSocketTarget {
  /** The Node server whose upgrades are taken. */
  server: Server;
  /** The host and its limits. Closing it ends the sockets. */
  gateway: IGateway;
  /** Checks each upgrade, and names its caller. */
  guard: IGuard;
  /** What comes before `/v1/ws` in the path. */
  basePath?: string;
}

/** How to serve WebSocket. */
export interface IAttachWebSocketOptions {
  /** Hears of each client that passes the guard, for a log. */
  onConnection?(caller: ICaller): void;
  /** Hears of each upgrade that is refused, by the HTTP status that fits, for a log. */
  onRefusal?(status: number): void;
}

function createUpgrader(maxPayload: number): WebSocketServer {
  const handleProtocols = (offers: Set<string>): string | false => offers.has(SUBPROTOCOL) && SUBPROTOCOL;
  return new WebSocketServer({ noServer: true, clientTracking: false, maxPayload, handleProtocols });
}

/** Such a request is given no socket at all, not even to hear why. */
function isMisdirected(error: unknown): boolean {
  const reason = transportReasonOf(error);
  return reason === 'foreign_host' || reason === 'foreign_origin' || isHoldfastError(error, 'unknown_operation');
}

/** Serves a gateway's host at `/v1/ws` of a Node server, until the gateway closes. Other paths are left alone. */
export function attachWebSocket(target: IWebSocketTarget, options: IAttachWebSocketOptions = {}): void {
  const { server, gateway, guard, basePath = '' } = target;
  assertGateway(gateway);

  const { report } = gateway;
  const path = `${basePath.replace(/\/$/, '')}/${SOCKET_PATH}`;
  const admitted = createUpgrader(gateway.limits.messageBytes);
  const refused = createUpgrader(REFUSED_FRAME_BYTES);

  async function admit(upgrade: IncomingMessage, socket: Duplex, head: Buffer): Promise<void> {
    const request = requestOf(upgrade);
    guard.checkSource(request);
    const caller = await guard.identify(request);
    // Only a look at the limit, while HTTP can still refuse. Serving takes the place.
    gateway.admitConnection(caller)();

    admitted.handleUpgrade(upgrade, socket, head, (peer) => {
      callSafely(report, options.onConnection, caller);
      serveDuplex(gateway, peerDuplex(peer, socket, gateway), { caller, heartbeat: true }).catch(report);
    });
  }

  /** A page cannot read the status of a failed upgrade, and must learn why it was refused, or try for ever. */
  function refuse(upgrade: IncomingMessage, socket: Duplex, head: Buffer, error: unknown): void {
    callSafely(report, options.onRefusal, httpStatusOf(error));

    if (isMisdirected(error) || !subprotocolsOf(upgrade).includes(SUBPROTOCOL)) {
      refuseUpgrade(socket, error, report);
      return;
    }

    refused.handleUpgrade(upgrade, socket, head, (peer) => {
      refuseDuplex(gateway, peerDuplex(peer, socket, gateway), error).catch(report);
    });
  }

  function onUpgrade(upgrade: IncomingMessage, socket: Duplex, head: Buffer): void {
    const isOurs = upgrade.url?.split('?')[0] === path;
    if (!isOurs && server.listenerCount('upgrade') > 1) return;

    if (upgrade.headers.upgrade?.toLowerCase() !== 'websocket') {
      declineUpgrade(server, upgrade, socket, head);
      return;
    }

    // Node takes its own listener off before it hands a socket over, and a reset would then end the process.
    socket.on('error', () => socket.destroy());

    if (isOurs) admit(upgrade, socket, head).catch((error: unknown) => refuse(upgrade, socket, head, error));
    else refuse(upgrade, socket, head, createError('unknown_operation', `There is no socket here. Use ${path}.`));
  }

  server.on('upgrade', onUpgrade);
  gateway.closing.wait(() => server.off('upgrade', onUpgrade));
}
