import { entriesOf } from '@holdfast/interface/log';
import { textOf } from '@holdfast/interface/model';
import { createManualClock, createScriptedModel } from '@holdfast/interface/session/testing';
import { defineTool } from '@holdfast/interface/tool';
import { expect, onTestFinished, vi } from 'vitest';
import { z } from 'zod';
import { createApp, MemorySessionStore } from '../index.js';
import { deferred } from '../kernel/deferred.js';

export { deferred };

export const never = () => new Promise(() => {});

export const nextRound = () => new Promise((resolve) => setImmediate(resolve));

/** Makes the next call of a method wait until `gate` is resolved. */
export function stall(target, method) {
  const [entered, gate] = [deferred(), deferred()];
  const original = target[method].bind(target);

  vi.spyOn(target, method).mockImplementationOnce(async (...args) => {
    entered.resolve();
    await gate.promise;
    return original(...args);
  });
  return { entered: entered.promise, gate };
}

export const calls = (...names) => ({ calls: names.map((toolName) => ({ toolName })) });

export function tool(name, effect, run = () => `${name} ran`, rest = {}) {
  return defineTool({ name, description: name, input: z.looseObject({}), effect, run, ...rest });
}

/** An app on a scripted model. The test fails if the model refuses a request or anything is logged unexpectedly. */
export function startApp(script, { info, ...options } = {}) {
  const model = createScriptedModel(script, info);
  const logged = [];
  const log = (...parts) => logged.push(parts.at(-1));
  const parts = { store: new MemorySessionStore(), clock: createManualClock(), ...options };
  const logger = { debug: log, warn: log, error: log };
  const app = createApp({ ...(!options.models && { model }), logger, graceMs: 0, random: () => 0, ...parts });

  onTestFinished(async () => {
    await app.close();
    expect(model.rejections.filter((error) => !error.details.contextOverflow)).toEqual([]);
    expect(logged).toEqual([]);
  });
  return { app, model, logged, store: parts.store, clock: parts.clock };
}

export async function startSession(script, options = {}) {
  const started = startApp(script, options);
  const session = await started.app.session({ sessionId: 's' });
  const events = [];
  session.subscribe((event) => events.push(event));
  return { ...started, session, events };
}

export function nextEvent(session, type, matches = () => true) {
  return new Promise((resolve) => {
    const stop = session.subscribe((event) => {
      if (event.type !== type || !matches(event)) return;
      stop();
      resolve(event);
    });
  });
}

export const nextPrompt = (session) => new Promise((resolve) => session.onPrompt(resolve));

export async function commitsOf(store, sessionId = 's') {
  const commits = [];
  for await (const commit of store.readCommits(sessionId)) commits.push(commit);
  return commits;
}

export async function entriesIn(store, sessionId = 's') {
  return (await commitsOf(store, sessionId)).flatMap((commit) => entriesOf(sessionId, commit));
}

/** What a crash would leave behind: the stored commits, or the first `count` of them, and no lock. */
export async function afterCrash(store, { count = Infinity } = {}) {
  const copy = new MemorySessionStore();

  for (const { sessionId } of (await store.list()).sessions) {
    const writes = [];
    for (const commit of (await commitsOf(store, sessionId)).slice(0, count)) {
      const blobs = new Map();
      for (const hash of commit.blobs ?? []) blobs.set(hash, await store.getBlob(sessionId, hash));
      writes.push({ commit, blobs });
    }
    await (await copy.create((await store.load(sessionId)).record.header, writes)).close();
  }
  return copy;
}

export function resultsIn({ messages }) {
  return messages.filter((message) => message.role === 'tool').map((message) => [message.status, textOf(message)]);
}

/** The text of the last message in a request. */
export function lastText({ messages }) {
  const last = messages.at(-1);
  return last.role === 'tool' ? last.results.map(textOf).join('|') : textOf(last);
}

/** Lets a test fail a store's appends. `fault(write, sessionId)` gives nothing, 'refuse', 'store' (and fail) or an error. */
export function withFaults(store = new MemorySessionStore()) {
  const control = { fault: () => undefined };
  const faulty = (writer, sessionId) => ({
    async append(write) {
      const fault = control.fault(write, sessionId);
      if (fault === undefined || fault === 'store') await writer.append(write);
      if (fault !== undefined) throw typeof fault === 'string' ? new Error('no space left') : fault;
    },
    saveSnapshot: (snapshot) => writer.saveSnapshot(snapshot),
    close: () => writer.close(),
  });

  const [create, open] = [store.create.bind(store), store.open.bind(store)];
  store.create = async (header, writes) => faulty(await create(header, writes), header.sessionId);
  store.open = async (sessionId) => {
    const outcome = await open(sessionId);
    return outcome.status === 'valid' ? { ...outcome, writer: faulty(outcome.writer, sessionId) } : outcome;
  };

  const fail = (fault = 'refuse') =>
    Object.assign(control, { fault: typeof fault === 'function' ? fault : () => fault });
  return { store, fail, mend: () => fail(() => undefined) };
}

/** The next event of a session that nothing here drives. */
export async function observeNext(app, sessionId, type) {
  return { event: nextEvent(await app.session({ sessionId, mode: 'observe' }), type) };
}
