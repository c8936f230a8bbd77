import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, it, onTestFinished } from 'vitest';

const pathOf = (relative) => fileURLToPath(new URL(relative, import.meta.url));
const SCRIPT = pathOf('services.mjs');

const REPORT_AND_WAIT = `
  const { HOLDFAST_TEST_POSTGRES: url, HOLDFAST_TEST_TEMPORAL: address } = process.env;
  console.log(JSON.stringify([new URL(url).port, address.split(':')[1]]));
  process.stdin.on('end', () => process.exit(7)).resume();`;

function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'holdfast-script-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  chmodSync(folder, 0o755);
  return folder;
}

async function isListening(port) {
  const socket = connect(Number(port), '127.0.0.1');
  const [{ status }] = await Promise.allSettled([once(socket, 'connect')]);
  socket.destroy();
  return status === 'fulfilled';
}

it.each([
  ['the command ends', (script) => script.stdin.end(), 7],
  ['SIGINT', (script) => script.kill('SIGINT'), 130],
  ['SIGKILL', (script) => script.kill('SIGKILL'), null],
])('stops both servers and removes their files after %s', { timeout: 120_000 }, async (_name, end, code) => {
  const folder = temporaryFolder();
  const options = { env: { ...process.env, TMPDIR: folder }, stdio: ['pipe', 'pipe', 'inherit'] };
  const script = spawn(process.execPath, [SCRIPT, process.execPath, '--eval', REPORT_AND_WAIT], options);
  onTestFinished(() => void script.stdin.destroy());

  const ports = JSON.parse(await once(script.stdout, 'data'));
  expect(await Promise.all(ports.map(isListening))).toEqual([true, true]);

  end(script);
  expect((await once(script, 'exit'))[0]).toBe(code);
  await expect.poll(() => readdirSync(folder), { timeout: 30_000 }).toEqual([]);
  expect(await Promise.all(ports.map(isListening))).toEqual([false, false]);
});

it('says how to install a program that is missing', () => {
  const options = { env: { PATH: temporaryFolder() }, encoding: 'utf8' };
  const { status, stderr } = spawnSync(process.execPath, [SCRIPT, 'true'], options);

  expect(status).toBe(1);
  expect(stderr).toMatch(/not on PATH.* Install/);
});

it.each([
  [0, `it('runs', () => {});`],
  [1, `it('runs', () => {}); it.skip('does not', () => {});`],
])('ends with status %i for the tests %s', (status, source) => {
  const folder = temporaryFolder();
  writeFileSync(join(folder, 'a.test.js'), source);

  const flags = ['--globals', '--root', folder, '--reporter', pathOf('services/no-skips-reporter.mjs')];
  const vitest = pathOf('../node_modules/vitest/vitest.mjs');
  expect(spawnSync(process.execPath, [vitest, 'run', ...flags], { cwd: folder }).status).toBe(status);
});
