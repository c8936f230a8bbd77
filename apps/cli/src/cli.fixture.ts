import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { NodeSessionStore } from '@holdfast/store-file';
import { expect, onTestFinished } from 'vitest';
import { readState } from './setup/stored-state.js';

export const DEMO = ['--model', 'demo'];

/** A home and a project folder, and the built CLI to run in them. It inherits no keys. */
export function scratch() {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'holdfast-cli-')));
  const [home, project, temporary] = ['home', 'project', 'tmp'].map((name) => join(root, name));
  mkdirSync(project);
  mkdirSync(temporary);
  onTestFinished(() => rmSync(root, { recursive: true, force: true, maxRetries: 3 }));

  /** Starts it with its input open. */
  function start(args, { env = {}, entry = 'holdfast.js', cwd = project } = {}) {
    const program = fileURLToPath(new URL(`../dist/${entry}`, import.meta.url));
    const child = spawn(process.execPath, [program, ...args], {
      cwd,
      env: { PATH: process.env.PATH, HOME: root, TMPDIR: temporary, HOLDFAST_HOME: home, ...env },
    });
    onTestFinished(() => void child.kill('SIGKILL'));

    const seen = { stdout: '', stderr: '' };
    for (const name of ['stdout', 'stderr']) {
      child[name].setEncoding('utf8').on('data', (text) => {
        seen[name] += text;
        child.emit('output');
      });
    }
    child.stdin.on('error', (error) => expect(error.code).toBe('EPIPE'));

    const done = once(child, 'close').then(([code]) => ({ code, ...seen }));

    async function until(text) {
      const hasCome = () => (seen.stdout + seen.stderr).includes(text);
      while (!hasCome()) {
        const ended = await Promise.race([once(child, 'output').then(() => false), done]);
        if (ended && !hasCome()) throw new Error(`It ended without "${text}": ${JSON.stringify(ended)}`);
      }
    }

    return { child, done, until };
  }

  function holdfast(args, { input = '', ...options } = {}) {
    const { child, done } = start(args, options);
    child.stdin.end(input);
    return done;
  }

  const store = new NodeSessionStore(home);
  const read = (name) => readFileSync(join(project, name), 'utf8');
  return { root, home, project, temporary, store, start, holdfast, read, stateOf: (id) => readState(store, id) };
}

/** One line on standard error, nothing on standard output, and this exit code. */
export function expectRefusal(result, code, pattern) {
  expect(result).toEqual({ code, stdout: '', stderr: expect.stringMatching(pattern) });
  expect(result.stderr.trimEnd().split('\n')).toHaveLength(1);
}

/** A port on loopback that was free a moment ago. */
export async function closedPort() {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');

  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

export function jsonLines(text) {
  return text
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
}
