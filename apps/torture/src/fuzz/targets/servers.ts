import { PassThrough, Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import type { IApp } from '@holdfast/framework';
import { errorDataSchema } from '@holdfast/interface/host';
import { FOLD_VERSION } from '@holdfast/interface/log';
import { ERROR_TABLE, fromErrorData } from '@holdfast/interface/session';
import { serveStdio } from '@holdfast/transport/stdio';
import { createHttpHandler } from '@holdfast/transport-http';
import { agUiRoutes } from '@holdfast/transport-http/ag-ui';
import { aiSdkRoutes } from '@holdfast/transport-http/ai-sdk';
import { z } from 'zod';
import type { Draw } from '../draw.js';
import { inPieces, mutateDocument, mutateJson, mutateText } from '../mutate.js';
import { copySampleSession, createTrialApp, denyPrompts, FILE_HASH, goOn, SESSION_ID } from '../sample-session.js';
import type { ITarget, Trial } from '../trial.js';
import { AG_UI_RUN, AI_SDK_CHAT, CREATION, QUERY, sampleArguments, TURN } from './requests.js';

const TOKEN = 'token';
const MALFORMED = ['invalid_argument', 'too_large', 'unknown_operation', 'unauthenticated'];

const codedSchema = errorDataSchema.extend({ code: z.enum(Object.keys(ERROR_TABLE)) });

type TOperation = [name: string, args: unknown];

/** Judges an error in a reply, and gives whether the request had been understood. */
function takeError(trial: Trial, data: unknown): boolean {
  const error = codedSchema.parse(data);
  trial.judge(fromErrorData(error));
  return !MALFORMED.includes(error.code);
}

/** Serves the sample session, busy, idle or empty. Whatever the request did, the session must then be able to go on. */
async function withSample(trial: Trial, ask: (app: IApp, operation: TOperation) => Promise<boolean>): Promise<boolean> {
  const store = await copySampleSession();
  const app = createTrialApp(trial, { store });
  const session = await app.session({ sessionId: SESSION_ID });

  const operations = sampleArguments({
    promptId: session.getOpenPrompts()[0]?.promptId ?? '',
    taskId: session.listLoops()[0]?.taskId ?? '',
    checkpointId: (await session.listCheckpoints()).at(-3)?.checkpointId ?? '',
  });
  const weighty = ['submit', 'loadHistory', 'startBackgroundTask'];
  const all = Object.entries(operations);
  const operation = trial.draw.pick(trial.draw.oneIn(3) ? all.filter(([name]) => weighty.includes(name)) : all);

  if (['loadHistory', 'rewind', 'clearHistory'].includes(operation[0])) {
    denyPrompts(session);
    await session.send('Hello');
    await session.clearHistory();
  }

  // The approval stays open for the request, but not for ever, because some requests wait for the turn.
  const timer = setTimeout(() => denyPrompts(session), 5);
  try {
    return await ask(app, operation);
  } finally {
    clearTimeout(timer);
    await app.close();
    await goOn(trial, store);
  }
}

function rpcRequest(draw: Draw, [name, args]: TOperation): Buffer {
  const target = { sessionId: SESSION_ID, mode: 'drive' };
  const call = { jsonrpc: '2.0', id: 1, method: `session/${name}`, params: { ...target, args, requestId: 'once' } };
  if (draw.oneIn(2))
    return Buffer.from(
      JSON.stringify(call).replace(`"args":${JSON.stringify(args)}`, () => `"args":${mutateJson(draw, args)}`),
    );

  const others = Object.entries({
    initialize: { protocolVersion: 1 },
    createSession: { options: CREATION, requestId: 'once', isRetry: false },
    openSession: target,
    listSessions: QUERY,
    deleteSession: { sessionId: SESSION_ID, requestId: 'once' },
    send: { ...target, args: TURN },
    watch: { ...target, watchId: 1, cursor: '1:id-2', foldVersion: FOLD_VERSION },
    unwatch: { watchId: 1 },
  }).map(([method, params], id) => ({ jsonrpc: '2.0', id, method, params }));

  return mutateDocument(draw, draw.pick([call, ...others, [call, draw.pick(others)]]));
}

export const rpcServer: ITarget = {
  pastMeans: 'its frame and arguments are valid',

  run: (trial) =>
    withSample(trial, async (app, operation) => {
      const request = rpcRequest(trial.draw, operation);
      trial.show(request);

      const last = '\n{"jsonrpc":"2.0","id":"last","method":"listSessions"}\n';
      const input = Readable.from([...inPieces(trial.draw, request), last]);
      const output = new PassThrough();
      const [written] = await Promise.all([text(output), serveStdio(app, { input, output, onError: trial.judge })]);

      const replies = written
        .trimEnd()
        .split('\n')
        .flatMap((line) => JSON.parse(line));
      if (!replies.some(({ id, result }) => id === 'last' && result)) trial.fail('The next request got no result.');
      return replies.map(({ error }) => !error || takeError(trial, error.data)).every(Boolean);
    }),
};

interface IHttpRequest {
  method: string;
  path: string;
  headers?: Record<string, string>;
  body?: Buffer;
}

function httpRequest(draw: Draw, [name, args]: TOperation): IHttpRequest {
  const session = `sessions/${SESSION_ID}`;
  const post = (path: string, body: unknown) => () => ({ method: 'POST', path, body: mutateDocument(draw, body) });
  const short = (original: string): string =>
    mutateText(draw, original, ['%', '%00', '/', '&', '=', ':']).slice(0, 8000);
  const header = (original: string): string => short(original).replace(/[^ -~]/g, '\u00ff');
  const query = `search=sam&limit=5&metadata=${encodeURIComponent(mutateJson(draw, QUERY.metadata).toWellFormed())}`;

  if (draw.oneIn(2)) return post(`${session}/${name}`, args)();
  return draw.either<IHttpRequest>(
    post('sessions', CREATION),
    post(`${session}/send`, TURN),
    post('ai-sdk', AI_SDK_CHAT),
    post('ag-ui', AG_UI_RUN),
    () => ({ method: 'GET', path: `sessions?${draw.oneIn(2) ? query : short(query)}` }),
    () => ({ method: 'GET', path: `sessions/${short(`${SESSION_ID}/blobs/${FILE_HASH}`)}` }),
    () => ({ method: 'GET', path: `${session}/events`, headers: { 'Last-Event-ID': header('1%3Aid-2') } }),
    () => ({
      method: 'POST',
      path: `${session}/${name}`,
      headers: { [draw.pick(['Idempotency-Key', 'Holdfast-Protocol', 'Authorization', 'Origin'])]: header('1') },
      body: Buffer.from(JSON.stringify(args)),
    }),
  );
}

export const httpServer: ITarget = {
  pastMeans: 'its body and arguments are valid',

  run: (trial) =>
    withSample(trial, async (app, operation) => {
      const { method, path, headers, body } = httpRequest(trial.draw, operation);
      trial.show(`${method} ${path}\n${JSON.stringify(headers)}\n${body}`);

      // The handler is called in this process, so the address is never connected to.
      const handler = createHttpHandler(app, {
        token: TOKEN,
        onError: trial.judge,
        routes: [aiSdkRoutes(), agUiRoutes()],
      });
      const init = { method, body, headers: { Authorization: `Bearer ${TOKEN}`, ...headers } };
      const response = await handler.fetch(new Request(`http://localhost/v1/${path}`, init));

      if (method === 'GET') await handler.close();
      const reply = await response.text().finally(handler.close);
      if (response.ok) return true;

      const parsed: unknown = JSON.parse(reply);
      return takeError(trial, z.util.isObject(parsed) && parsed.error);
    }),
};
