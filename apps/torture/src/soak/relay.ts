import { once } from 'node:events';
import { connect, createServer, type Socket } from 'node:net';
import { z } from 'zod';

const LOOPBACK = '127.0.0.1';

/** Stands between one client and the server, so that their connections can be broken. */
export interface IRelay {
  url: string;
  /** Resets every connection. New ones are still taken. */
  cut(): void;
  close(): void;
}

/** Starts a relay to a server on loopback. */
export async function startRelay(serverUrl: string): Promise<IRelay> {
  const sockets = new Set<Socket>();

  function forward(from: Socket, to: Socket): void {
    sockets.add(from);
    from.pipe(to);
    from.on('error', () => to.destroy());
    from.on('close', () => sockets.delete(from));
  }

  function cut(): void {
    for (const socket of sockets) socket.resetAndDestroy();
  }

  const server = createServer({ noDelay: true }, (near) => {
    const far = connect({ port: Number(new URL(serverUrl).port), host: LOOPBACK, noDelay: true });
    forward(near, far);
    forward(far, near);
  });

  await once(server.listen(0, LOOPBACK), 'listening');
  const { port } = z.object({ port: z.number() }).parse(server.address());

  return {
    url: `http://${LOOPBACK}:${port}`,
    cut,
    close(): void {
      server.close();
      cut();
    },
  };
}
