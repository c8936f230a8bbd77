// A host that runs one scene on a disk that fills, or with few file descriptors, and prints what came of it.
// Arguments: the scene, and the store's folder.
import { execFileSync } from 'node:child_process';
import { closeSync, openSync, readdirSync } from 'node:fs';
import { backgroundWork, createApp } from '@holdfast/framework';
import { textOf } from '@holdfast/interface/model';
import { isTransientError, systemClock } from '@holdfast/interface/session';
import { createScriptedModel } from '@holdfast/interface/session/testing';
import { NodeSessionStore } from '../../dist/index.js';

const HOUR_MS = 3_600_000;

const [scene, root] = process.argv.slice(2);
const store = new NodeSessionStore(root);
const idsUpTo = (count) => Array.from({ length: count }, (_, index) => `s${index}`);
const countDescriptors = () => readdirSync('/proc/self/fd').length;

const limitFileSize = (bytes) => execFileSync('prlimit', ['--pid', String(process.pid), `--fsize=${bytes}:`]);
const fillDisk = () => limitFileSize(0);
const freeDisk = () => limitFileSize('unlimited');

function signal() {
  let resolve;
  const promise = new Promise((settle) => {
    resolve = settle;
  });
  return { promise, resolve };
}

/** `failedAgain` resolves at the second report, which comes only after retries have failed too. */
function start(reply, options = {}) {
  const errors = [];
  const [failed, failedAgain] = [signal(), signal()];
  const onError = ({ code }) => (errors.push(code) === 1 ? failed : failedAgain).resolve();

  const model = createScriptedModel(({ messages }) => {
    const last = messages.at(-1);
    return reply(last.role === 'tool' ? last.results.map(textOf).join() : textOf(last));
  });
  const app = createApp({ model, store, onError, ...options });
  return { app, errors, failed: failed.promise, failedAgain: failedAgain.promise };
}

const scenes = {
  async loop() {
    const thirdTick = signal();
    let ticks = 0;
    const { app, errors, failedAgain } = start(() => {
      if (++ticks === 1) fillDisk();
      if (ticks === 3) thirdTick.resolve();
      return 'Tick';
    });

    const session = await app.session({ sessionId: 'main' });
    await session.startLoop({ input: 'Go', schedule: { type: 'interval', everyMs: 1000 } });
    await session.release();

    await failedAgain;
    const ticksWhileFull = ticks;
    freeDisk();
    await thirdTick.promise;
    await app.close();
    return { errors, ticksWhileFull };
  },

  async subagent() {
    const reply = (text) => {
      if (text.startsWith('Go')) return { calls: [{ toolName: 'agent', input: { agent: 'worker', task: 'Work' } }] };
      if (!text.startsWith('Work')) return `Saw ${text}`;

      fillDisk();
      return 'Found';
    };
    const agents = [{ name: 'worker', description: 'Works', instructions: 'Work.' }];
    const { app, errors, failedAgain } = start(reply, { extensions: [backgroundWork({ agents })] });

    void failedAgain.then(freeDisk);
    const { response } = await (await app.session({ sessionId: 'main' })).send('Go');
    await app.close();
    return { errors, response };
  },

  async stopWhileFull() {
    const { app, errors, failed } = start(() => fillDisk() && 'Lost');
    await (await app.session({ sessionId: 'main' })).submit('Go', { turnId: 't' });

    await failed;
    await app.close();
    return { errors };
  },

  async reopenWhileFull() {
    fillDisk();
    const { app, errors, failed } = start(() => 'Lost');
    await app.recover();

    await failed;
    await app.close();
    return { errors };
  },

  async finish() {
    const { app, errors } = start(() => 'Done');
    const { response } = await (await (await app.session({ sessionId: 'main' })).getTurn('t')).completed;
    await app.close();
    return { errors, response };
  },

  /** One app schedules every session for the same moment, and another starts when that has come. */
  async allDue() {
    const at = Date.now() + HOUR_MS;
    const planner = start(() => 'Too early');
    await Promise.all(
      idsUpTo(600).map(async (sessionId) => {
        const session = await planner.app.session({ sessionId });
        await session.startLoop({ input: 'Go', schedule: { type: 'once', at } });
        await session.release();
      }),
    );
    await planner.app.close();

    let replies = 0;
    const clock = { ...systemClock, now: () => Date.now() + HOUR_MS };
    const { app, errors } = start(() => `Reply ${++replies}`, { clock });
    await app.recover();
    await app.runUntilIdle();
    await app.close();
    return { errors: [...planner.errors, ...errors], replies };
  },

  async manyCallers() {
    const { app, errors } = start(() => 'Hello');
    const visit = async (sessionId) => {
      const session = await app.session({ sessionId });
      await session.send('Hi');
      await session.release();
    };

    const creations = await Promise.allSettled(idsUpTo(2000).map(visit));
    const reopen = async (sessionId) => (await app.session({ sessionId })).release();
    const openings = await Promise.allSettled(idsUpTo(2000).map(reopen));
    await app.close();
    return { errors, failures: [...creations, ...openings].flatMap(({ reason }) => reason?.message ?? []).slice(0, 3) };
  },

  async held() {
    const { app } = start(() => 'Hello');
    await (await app.session()).send('Hi');

    const before = countDescriptors();
    for (const sessionId of idsUpTo(20)) await (await app.session({ sessionId })).send('Hi');
    const perSession = (countDescriptors() - before) / 20;
    await app.close();
    return { perSession };
  },

  /** Something else in the process has every descriptor before the store has taken its first lock. */
  async exhausted() {
    const { app } = start(() => 'Hello');
    await store.load('main');

    const taken = [];
    try {
      for (;;) taken.push(openSync('/dev/null', 'r'));
    } catch (error) {
      if (error.code !== 'EMFILE') throw error;
    }

    const error = await app.session({ sessionId: 'main' }).catch((thrown) => thrown);
    for (const descriptor of taken) closeSync(descriptor);

    const { response } = await (await app.session({ sessionId: 'main' })).send('Hi');
    await app.close();
    return { code: error.code, message: error.message, isTransient: isTransientError(error), response };
  },
};

console.log(JSON.stringify(await scenes[scene]()));
