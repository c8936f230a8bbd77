import { existsSync, lstatSync, readdirSync, readlinkSync, realpathSync } from 'node:fs';
import { basename, delimiter, dirname, isAbsolute, join } from 'node:path';
import { isWithin } from '../judging/locations.js';
import { ifInReach } from '../system-error.js';

const SYSTEM_FOLDERS = ['/usr', '/bin', '/sbin', '/lib', '/lib32', '/lib64', '/libx32', '/nix/store'];

/** What programs need of `/etc`. The rest may hold keys and passwords, which root could read. */
const IN_ETC =
  /^(alternatives|ld\.so\..*|passwd|group|nsswitch\.conf|hosts|resolv\.conf|gai\.conf|protocols|services|localtime|timezone|os-release|mime\.types|fonts|terminfo|perl|python[\d.]*|java.*|crypto-policies)$/;
const CERTIFICATES = [
  'ssl/certs',
  'ssl/cert.pem',
  'ssl/openssl.cnf',
  'ca-certificates',
  'pki/ca-trust',
  'pki/tls/certs',
  'pki/tls/cert.pem',
];

const PROGRAM_FOLDER = /^(s?bin|\.bin|shims)$/;
const BESIDE_PROGRAMS = ['lib', 'lib64', 'libexec', 'include'];

/** Whether a path lies among the system's programs and libraries. */
function isInSystem(path: string): boolean {
  return SYSTEM_FOLDERS.some((system) => isWithin(system, path));
}

/** The system's own files that every sandbox has, read-only. */
export function systemPaths(): string[] {
  const settings = (ifInReach(() => readdirSync('/etc')) ?? []).filter((name) => IN_ETC.test(name));
  return [...SYSTEM_FOLDERS, ...[...settings, ...CERTIFICATES].map((name) => join('/etc', name))].filter((path) =>
    existsSync(path),
  );
}

/** Bubblewrap's arguments for those, and for a `/proc`, a `/dev` and a `/tmp` of the sandbox's own. */
export function systemMountArguments(): string[] {
  const mount = (path: string): string[] =>
    dirname(path) === '/' && lstatSync(path).isSymbolicLink()
      ? ['--symlink', readlinkSync(path), path]
      : ['--ro-bind', path, path];

  return [...systemPaths().flatMap(mount), '--proc', '/proc', '--dev', '/dev', '--tmpfs', '/tmp'];
}

/** A `PATH` with real folders only, since a symlink on the way to one may not be in the sandbox. */
export function withRealFolders(path: string): string {
  return path
    .split(delimiter)
    .map((folder) => (isAbsolute(folder) && ifInReach(() => realpathSync.native(folder))) || folder)
    .join(delimiter);
}

/** Those of some real folders that hold programs beyond the system's, such as nvm's, and the libraries beside them. */
export function findToolchains(folders: readonly string[]): { programs: string[]; libraries: string[] } {
  const programs = [...new Set(folders)].filter(
    (folder) => PROGRAM_FOLDER.test(basename(folder)) && !isInSystem(folder),
  );
  const beside = programs.flatMap((folder) => BESIDE_PROGRAMS.map((name) => join(dirname(folder), name)));
  return { programs, libraries: beside.filter((folder) => ifInReach(() => lstatSync(folder))?.isDirectory()) };
}
