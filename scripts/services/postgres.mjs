import { execFileSync, spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { appendFileSync, chownSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { folderWith } from './programs.mjs';

const DEBIAN_VERSIONS = '/usr/lib/postgresql';

/** The folder of PostgreSQL's server programs, which Debian keeps off PATH. */
export function findPostgres() {
  const versions = existsSync(DEBIAN_VERSIONS) ? readdirSync(DEBIAN_VERSIONS) : [];
  const newestFirst = versions.sort((first, second) => second - first);
  const folder = folderWith(
    ['initdb', 'pg_ctl'],
    newestFirst.map((version) => join(DEBIAN_VERSIONS, version, 'bin')),
  );
  if (folder) return folder;

  const places = `on PATH or in ${DEBIAN_VERSIONS}`;
  throw new Error(`PostgreSQL's initdb and pg_ctl are not ${places}. Install them: apt-get install postgresql`);
}

/** PostgreSQL refuses to run as root. */
function serverUser() {
  if (process.getuid() !== 0) return undefined;

  const name = spawnSync('id', ['postgres']).status === 0 ? 'postgres' : 'nobody';
  const idOf = (flag) => Number(execFileSync('id', [flag, name], { encoding: 'utf8' }));
  return { uid: idOf('-u'), gid: idOf('-g') };
}

function run({ programs, folder }, program, programArguments) {
  return spawnSync(join(programs, program), ['--pgdata', 'data', ...programArguments], {
    ...serverUser(),
    cwd: folder,
    env: { PATH: process.env.PATH, LC_ALL: 'C' },
    encoding: 'utf8',
  });
}

function runOrThrow(server, program, programArguments) {
  const { status, error, stderr } = run(server, program, programArguments);
  if (status === 0) return;

  const logFile = join(server.folder, 'log');
  const log = existsSync(logFile) ? readFileSync(logFile, 'utf8').slice(-2000) : '';
  throw new Error(`PostgreSQL's ${program} failed in ${server.folder}:\n${error?.message ?? stderr}${log}`);
}

/** Fills the server's folder with a new database cluster, and gives its URL. */
export function createPostgres(server) {
  const { folder, port } = server;
  const password = randomBytes(16).toString('hex');
  writeFileSync(join(folder, 'password'), password, { mode: 0o600 });

  const user = serverUser();
  if (user) for (const path of [folder, join(folder, 'password')]) chownSync(path, user.uid, user.gid);

  const access = ['--username=holdfast', '--pwfile=password', '--auth=scram-sha-256'];
  runOrThrow(server, 'initdb', [...access, '--encoding=UTF8', '--locale=C', '--no-sync']);

  const settings = [
    `port=${port}`,
    "listen_addresses='127.0.0.1'",
    "unix_socket_directories=''",
    'max_connections=200',
  ];
  appendFileSync(join(folder, 'data', 'postgresql.conf'), `${settings.join('\n')}\n`);
  return `postgres://holdfast:${password}@127.0.0.1:${port}/postgres`;
}

const isRunning = (server) => run(server, 'pg_ctl', ['status']).status === 0;

/** Returns once the server takes connections. */
export function startPostgres(server) {
  if (!isRunning(server)) runOrThrow(server, 'pg_ctl', ['start', '--wait', '--log=log']);
}

/** Stops the server as a crash would, with no checkpoint. */
export function stopPostgres(server) {
  if (isRunning(server)) runOrThrow(server, 'pg_ctl', ['stop', '--wait', '--mode=immediate']);
}
