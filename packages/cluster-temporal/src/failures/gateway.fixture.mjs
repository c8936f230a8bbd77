import { PostgresSessionStore } from '@holdfast/store-postgres';
import { serveHttp } from '@holdfast/transport-http/node';
import { attachWebSocket } from '@holdfast/transport-ws';
import { createClusterHost } from '../../dist/index.js';

const [schema] = process.argv.slice(2);
const temporal = { address: process.env.HOLDFAST_TEST_TEMPORAL };
const heartbeatTimeoutMs = Number(process.env.HEARTBEAT_TIMEOUT_MS);
const onError = (error) => process.send({ error: error.code ?? String(error.stack) });

const store = new PostgresSessionStore(process.env.HOLDFAST_TEST_POSTGRES, { schema, onError });
const host = await createClusterHost({ store, temporal, heartbeatTimeoutMs, onError });
const server = await serveHttp(host, { port: 0, token: 'sesame', onError });
attachWebSocket(server);

process.on('disconnect', () => process.exit());
process.send({ isReady: true, port: Number(new URL(server.url).port) });
