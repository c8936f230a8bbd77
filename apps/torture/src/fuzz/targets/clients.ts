import { createInterface } from 'node:readline';
import { PassThrough } from 'node:stream';
import { isHoldfastError } from '@holdfast/interface/session';
import { connectDuplex, type IClientOptions, type IRemoteHost } from '@holdfast/transport';
import { serveStdio, streamDuplex } from '@holdfast/transport/stdio';
import { connectHttp, createHttpHandler } from '@holdfast/transport-http';
import { inPieces, mutateBytes, mutateDocument, mutateJson } from '../mutate.js';
import { copySampleSession, createTrialApp, FILE_HASH, readEverything, SESSION_ID } from '../sample-session.js';
import type { ITarget, Trial } from '../trial.js';

/** About how many messages a server sends in one conversation. The first few are the richest. */
const MESSAGES = { first: 8, all: 45 };

/** A client waits without limit for an answer that was spoiled, so the line is cut this long after the change. */
const CUT_AFTER_MS = 30;

/** Stands between a real server and a real client, and changes one of the server's messages. */
class Meddler {
  readonly cut = new AbortController();
  hasMeddled = false;
  #untilChange: number;

  constructor(private readonly trial: Trial) {
    this.#untilChange = trial.draw.below(trial.draw.oneIn(3) ? MESSAGES.first : MESSAGES.all);
  }

  pass(message: string, change: () => Buffer): Buffer {
    if (this.#untilChange-- !== 0) return Buffer.from(message);

    const changed = change();
    this.trial.show(changed);
    this.hasMeddled = true;
    setTimeout(() => this.cut.abort(), CUT_AFTER_MS);
    return changed;
  }
}

async function converse(host: IRemoteHost): Promise<void> {
  await host.listSessions();
  const session = await host.session({ sessionId: SESSION_ID });
  session.subscribe(() => readEverything(session));

  for (const { promptId } of session.getOpenPrompts()) await session.resolvePermission(promptId, 'allow');
  await session.send('order look');
  await session.readHistory({ limit: 10 });
  await session.listCheckpoints();
  await session.readBlob(FILE_HASH);
}

/** Gives whether the client took the changed message for a valid one. */
async function runClient(
  trial: Trial,
  meddler: Meddler,
  dial: (options: IClientOptions) => Promise<IRemoteHost>,
): Promise<boolean> {
  let isUnreadable = false;

  function onError(error: unknown): void {
    isUnreadable ||= isHoldfastError(error, 'internal', 'invalid_argument');
    // A server may say any code, and one that is unknown becomes `internal`.
    if (!isHoldfastError(error)) trial.fail(error);
  }

  await dial({ onError, reconnect: { maxAttempts: 0 } })
    .then((host) => converse(host).finally(() => host.close()))
    .catch(onError);

  meddler.cut.abort();
  return meddler.hasMeddled && !isUnreadable;
}

export const rpcClient: ITarget = {
  pastMeans: 'the client does not refuse it',

  async run(trial): Promise<boolean> {
    const app = createTrialApp(trial, { store: await copySampleSession() });
    const meddler = new Meddler(trial);
    const [toServer, fromServer, toClient] = [new PassThrough(), new PassThrough(), new PassThrough()];

    const { signal } = meddler.cut;
    const serving = serveStdio(app, { input: toServer, output: fromServer, signal, onError: trial.judge });

    createInterface(fromServer)
      .on('line', (line) => {
        const bytes = meddler.pass(line, () => mutateDocument(trial.draw, JSON.parse(line)));
        for (const piece of [...inPieces(trial.draw, bytes), '\n']) toClient.write(piece);
      })
      .on('close', () => toClient.end());

    const isPast = await runClient(trial, meddler, (options) =>
      connectDuplex(streamDuplex(toClient, toServer), options),
    );
    await serving.finally(app.close);
    return isPast;
  },
};

function meddleWithEvents({ draw }: Trial, meddler: Meddler): TransformStream<Uint8Array, Uint8Array> {
  function change(event: string): Buffer {
    if (draw.oneIn(3) || !event.includes('data: ')) return mutateBytes(draw, event);
    return Buffer.from(event.replace(/(?<=^data: ).*/m, (json) => mutateJson(draw, JSON.parse(json))));
  }

  return new TransformStream({
    transform(chunk, controller): void {
      for (const event of Buffer.from(chunk)
        .toString()
        .split(/(?<=\n\n)/)) {
        for (const piece of inPieces(
          draw,
          meddler.pass(event, () => change(event)),
        ))
          controller.enqueue(piece);
      }
    },
  });
}

async function meddleWithResponse(trial: Trial, meddler: Meddler, response: Response): Promise<Response> {
  if (response.headers.get('content-type')?.startsWith('text/event-stream')) {
    return new Response(response.body?.pipeThrough(meddleWithEvents(trial, meddler)), response);
  }

  const body = await response.text();
  return new Response(
    meddler.pass(body, () => mutateDocument(trial.draw, JSON.parse(body))),
    response,
  );
}

export const httpClient: ITarget = {
  pastMeans: 'the client does not refuse it',

  async run(trial): Promise<boolean> {
    const app = createTrialApp(trial, { store: await copySampleSession() });
    const meddler = new Meddler(trial);
    const token = 'token';
    const handler = createHttpHandler(app, { token, onError: trial.judge });
    meddler.cut.signal.addEventListener('abort', handler.close);

    // The handler is called in this process, so the address is never connected to.
    async function fetch(url: URL, init: RequestInit): Promise<Response> {
      meddler.cut.signal.throwIfAborted();
      return meddleWithResponse(trial, meddler, await handler.fetch(new Request(url, init)));
    }

    return runClient(trial, meddler, (options) =>
      connectHttp('http://localhost', { ...options, token, fetch }),
    ).finally(app.close);
  },
};
