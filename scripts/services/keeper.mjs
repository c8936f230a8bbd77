// Starts both servers, sends their addresses to its parent, and removes them when its standard input ends.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { freePorts } from './ports.mjs';
import { createPostgres, findPostgres, startPostgres, stopPostgres } from './postgres.mjs';
import { findTemporal, startTemporal } from './temporal.mjs';

const CONTROL = fileURLToPath(new URL('postgres-control.mjs', import.meta.url));

const dismissed = new Promise((resolve) => {
  process.stdin.on('close', resolve).resume();
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, resolve);
});

const cleanUps = [];

function fail(error) {
  console.error(error.message);
  process.exitCode = 1;
}

function temporaryFolder(name) {
  const folder = mkdtempSync(join(tmpdir(), `holdfast-${name}-`));
  cleanUps.push(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}

async function startServices() {
  const programs = findPostgres();
  const temporalProgram = findTemporal();
  const [postgresPort, temporalPort] = await freePorts(2);

  const postgres = { programs, folder: temporaryFolder('postgres'), port: postgresPort };
  const url = createPostgres(postgres);
  cleanUps.push(() => stopPostgres(postgres));
  startPostgres(postgres);

  const temporal = startTemporal(temporalProgram, temporaryFolder('temporal'), temporalPort);
  cleanUps.push(temporal.stop);
  await temporal.ready();

  return {
    HOLDFAST_TEST_POSTGRES: url,
    HOLDFAST_TEST_POSTGRES_CONTROL: JSON.stringify([process.execPath, CONTROL, JSON.stringify(postgres)]),
    HOLDFAST_TEST_TEMPORAL: temporal.address,
  };
}

try {
  const variables = await startServices();
  process.send(variables, (error) => error && fail(error));
  await dismissed;
} catch (error) {
  fail(error);
}

for (const cleanUp of cleanUps.reverse()) await Promise.resolve().then(cleanUp).catch(fail);
process.exit();
