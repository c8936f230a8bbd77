import { spawn, spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { folderWith } from './programs.mjs';

const START_TIMEOUT_MS = 90_000;

/** The path of the Temporal CLI. */
export function findTemporal() {
  const folder = folderWith(['temporal']);
  if (folder) return join(folder, 'temporal');

  const install = 'micromamba create -y -p DIR -c conda-forge temporalio-cli';
  throw new Error(`The Temporal CLI, "temporal", is not on PATH. Install it and add DIR/bin to PATH: ${install}`);
}

/** Starts a dev server that keeps everything in memory. */
export function startTemporal(program, folder, port) {
  const address = `127.0.0.1:${port}`;

  // The user's own Temporal profile, key and address must not reach this server.
  const options = { cwd: folder, env: { PATH: process.env.PATH, HOME: folder, TMPDIR: folder } };
  const flags = ['--headless', '--ip', '127.0.0.1', '--port', String(port), '--log-level', 'error'];
  const server = spawn(program, ['server', 'start-dev', ...flags], { ...options, stdio: ['ignore', 'ignore', 'pipe'] });

  let log = '';
  const note = (text) => {
    log = `${log}${text}`.slice(-2000);
  };
  server.on('error', note).stderr.on('data', note);
  const closed = new Promise((resolve) => server.on('close', resolve));

  const probe = ['operator', 'namespace', 'describe', '--namespace', 'default', '--address', address];
  const isServing = () => spawnSync(program, probe, { ...options, timeout: 10_000 }).status === 0;

  async function ready() {
    const deadline = Date.now() + START_TIMEOUT_MS;

    while (!isServing()) {
      const hasEnded = await Promise.race([closed.then(() => true), delay(200, false)]);
      if (hasEnded || Date.now() > deadline) throw new Error(`The Temporal dev server did not start:\n${log}`);
    }
  }

  async function stop() {
    server.kill('SIGKILL');
    await closed;
  }

  return { address, ready, stop };
}
