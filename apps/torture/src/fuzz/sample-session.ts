import { createHash } from 'node:crypto';
import { createApp, type IApp, type IAppOptions, MemorySessionStore } from '@holdfast/framework';
import {
  type ICommitWrite,
  type IInteractiveSession,
  type IInteractiveSessionStore,
  isHoldfastError,
  loadFailureError,
  type TPrompt,
} from '@holdfast/interface/session';
import { shopModel, shopTools } from '../workload/shop.js';
import { collect, type Trial } from './trial.js';

export const SESSION_ID = 'sample';
export const FILE = { mediaType: 'image/png', name: 'receipt.png', data: Buffer.from('a receipt') };
export const FILE_HASH = createHash('sha256').update(FILE.data).digest('hex');

/** An app whose ids are the same in every run. */
function createShop(idPrefix: string, options: IAppOptions): IApp {
  let ids = 0;
  const tools = shopTools(async () => undefined);
  return createApp({ model: shopModel, tools, createId: () => `${idPrefix}-${++ids}`, ...options });
}

/** An app that gives the trial every error that it reports. */
export function createTrialApp(trial: Trial, options: IAppOptions = {}): IApp {
  const logger = { debug: () => undefined, warn: () => undefined, error: trial.fail };
  return createShop('new', { onError: trial.judge, logger, ...options });
}

/** Denies every call that asks, so that no turn waits for ever. */
export function denyPrompts(session: IInteractiveSession): () => void {
  // A changed log can hold a prompt whose id no answer may name, and then a user's way out is to abort.
  return session.onPrompt(({ promptId }) =>
    session.resolvePermission(promptId, 'deny').catch((error: unknown) => {
      if (!isHoldfastError(error, 'too_large', 'invalid_argument')) throw error;
      return session.abort();
    }),
  );
}

/** Stores a session with many kinds of entry. It ends with an open approval and a turn in the queue. */
export async function writeSampleSession(store: IInteractiveSessionStore): Promise<void> {
  const app = createShop('id', { store });
  const first = await app.session({ sessionId: SESSION_ID, name: 'Sample', metadata: { team: 'a' } });

  first.onPrompt(({ promptId }) => first.resolvePermission(promptId, 'allow-session'));
  await first.send('order look stock pay', { turnId: 'first', attachments: [FILE] });
  await first.clearSessionAllowedTools();
  await first.compact();

  // This many entries and keys make the store write a snapshot and a table of keys.
  for (let turn = 0; turn < 16; turn++) await first.send('Hello', { turnId: `hello-${turn}` });
  await first.rewind((await first.listCheckpoints()).at(2)?.checkpointId ?? '');
  await first.shutdown();

  const session = await app.session({ sessionId: SESSION_ID });
  await session.startLoop({ input: 'Hello', schedule: { type: 'cron', expression: '0 0 29 2 *' } });
  await session.setThinkingLevel('low');
  await session.send('order stock', { attachments: [FILE] });

  const asked = new Promise<TPrompt>((resolve) => session.onPrompt(resolve));
  await session.submit('order look pay', { turnId: 'running', maxTicks: 5 });
  await asked;
  await session.inject('Be quick');
  await session.submit('Hello', { turnId: 'queued' });
  await app.close();
}

let sample: Promise<IInteractiveSessionStore> | undefined;

/** A store in memory with a copy of the sample session. */
export async function copySampleSession(): Promise<IInteractiveSessionStore> {
  const original = new MemorySessionStore();
  sample ??= writeSampleSession(original).then(() => original);

  const source = await sample;
  const outcome = await source.load(SESSION_ID);
  if (outcome.status !== 'valid') throw loadFailureError(SESSION_ID, outcome);

  const blobs = new Map([[FILE_HASH, FILE.data]]);
  const writes = (await collect(source.readCommits(SESSION_ID))).map((commit): ICommitWrite => ({ commit, blobs }));
  const copy = new MemorySessionStore();
  await (await copy.create(outcome.record.header, writes)).close();
  return copy;
}

/** Uses a session as a screen would, since what was read wrongly may fail only later. */
export function readEverything(session: IInteractiveSession): void {
  JSON.stringify([session.getState(), session.getPlan(), session.listLoops(), session.listRuntimeTools()]);
}

/** Opens the sample's id, reads it, and takes one more turn. It gives what that turn failed with, if anything. */
export async function goOn(trial: Trial, store: IInteractiveSessionStore): Promise<unknown> {
  const app = createTrialApp(trial, { store });

  try {
    const session = await app.session({ sessionId: SESSION_ID });
    readEverything(session);
    denyPrompts(session);

    await trial.attempt(() => session.listCheckpoints());
    await trial.attempt(() => session.readHistory());
    await trial.attempt(() => session.getTurn('first'));
    await session.send('Hello');
    return undefined;
  } catch (error) {
    trial.judge(error);
    return isHoldfastError(error) ? error.message : error;
  } finally {
    await app.close();
  }
}
