import { existsSync, lstatSync, readdirSync, readlinkSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isWithin } from '../judging/locations.js';
import { ifInReach } from '../system-error.js';

const SYSTEM_FOLDERS = ['/usr', '/bin', '/sbin', '/lib', '/lib32', '/lib64', '/libx32', '/nix/store'];

/** These are empty in a sandbox, since containers keep their apps there, secrets included. */
const SOURCE_FOLDERS = ['/usr/src', '/usr/local/src'];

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

/** Whether a path lies among the system's programs and libraries. */
export function isInSystem(path: string): boolean {
  const holdsIt = (folder: string): boolean => isWithin(folder, path);
  return SYSTEM_FOLDERS.some(holdsIt) && !SOURCE_FOLDERS.some(holdsIt);
}

/** The folders among the system's that a sandbox must cover. One behind a symlink, as `/usr/local` is on ostree, is not there. */
export function sourceFolders(): string[] {
  return SOURCE_FOLDERS.filter((folder) => ifInReach(() => realpathSync.native(folder)) === folder);
}

/** The system's own files that every sandbox has, read-only. */
function systemPaths(): string[] {
  const settings = (ifInReach(() => readdirSync('/etc')) ?? []).filter((name) => IN_ETC.test(name));
  return [...SYSTEM_FOLDERS, ...[...settings, ...CERTIFICATES].map((name) => join('/etc', name))].filter((path) =>
    existsSync(path),
  );
}

/** What is left to see of the system's files once the source folders are covered. */
export function visibleSystemPaths(paths = systemPaths()): string[] {
  const covered = sourceFolders();

  return paths.flatMap((path) => {
    if (!covered.some((folder) => isWithin(path, folder))) return path;
    return covered.includes(path) ? [] : visibleSystemPaths(readdirSync(path).map((name) => join(path, name)));
  });
}

/** Bubblewrap's arguments for the system's files, and for a `/proc`, a `/dev` and a `/tmp` of the sandbox's own. */
export function systemMountArguments(): string[] {
  const mount = (path: string): string[] =>
    dirname(path) === '/' && lstatSync(path).isSymbolicLink()
      ? ['--symlink', readlinkSync(path), path]
      : ['--ro-bind', path, path];

  return [...systemPaths().flatMap(mount), '--proc', '/proc', '--dev', '/dev', '--tmpfs', '/tmp'];
}
