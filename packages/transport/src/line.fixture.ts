import { createApp, MemorySessionStore } from '@holdfast/framework';
import { createScriptedModel } from '@holdfast/interface/session/testing';
import { connectDuplex, createDuplexPair, createGateway, serveDuplex } from '@holdfast/transport';
import { onTestFinished } from 'vitest';

export const AT_ONCE = { reconnect: { initialDelayMs: 0 } };

/** A server that can be restarted on its store, and clients whose lines can be tapped and cut. */
export function startServer({ script = () => ({ text: ['One ', 'two ', 'three'] }), ...options } = {}) {
  const store = new MemorySessionStore();
  const model = createScriptedModel(script);
  const clients = [];
  let now = 0;
  const clock = { now: () => ++now, setTimer: () => () => {} };

  function start() {
    const app = createApp({ store, model, clock });
    return { app, gateway: createGateway(app, options) };
  }

  const server = {
    ...start(),
    model,

    /** `tap` sees each message in either direction. It gives the message to deliver, or nothing to cut the line. */
    dial(tap = (message) => message, serveOptions = {}) {
      const [near, far] = createDuplexPair();
      const tapped = (end) => ({
        ...end,
        send(text) {
          const message = tap(JSON.parse(text));
          if (message) end.send(JSON.stringify(message));
          else end.close();
        },
      });

      void serveDuplex(server.gateway, { ...tapped(far), backlog: serveOptions.backlog }, serveOptions);
      return tapped(near);
    },

    async connect(tap, serveOptions) {
      clients.push(await connectDuplex(() => server.dial(tap, serveOptions), AT_ONCE));
      return clients.at(-1);
    },

    /** Forgets all that is not in the store. */
    async restart() {
      server.gateway.close();
      await server.app.close();
      Object.assign(server, start());
    },

    async close() {
      await Promise.all(clients.map((client) => client.close()));
      await server.app.close();
    },
  };

  onTestFinished(server.close);
  return server;
}

/** Resolves once a session's reads satisfy a condition. */
export function until(session, condition) {
  return new Promise((resolve) => {
    session.subscribe(() => condition() && resolve());
    if (condition()) resolve();
  });
}
