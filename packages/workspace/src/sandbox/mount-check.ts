import { readFileSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { isWithin } from '../judging/locations.js';

/** A mount that a sandbox must have. Every path is real. */
export interface IMount {
  place: string;
  /** What it shows of the host. Without one, it is an empty folder. */
  source?: string;
  isWritable: boolean;
}

/** A line of the kernel's mount table, as `proc_pid_mountinfo(5)` gives it. */
interface IMounted {
  place: string;
  type: string;
  /** The file system, and the path in it that is shown. */
  origin: string;
  isWritable: boolean;
}

const decode = (field = ''): string =>
  field.replace(/\\([0-7]{3})/g, (_escape, octal: string) => String.fromCharCode(Number.parseInt(octal, 8)));

/** Where letter case does not count, the kernel may spell a path otherwise than we do. */
const fold = (path: string): string => path.toLowerCase();

function parseLine(line: string): IMounted {
  const fields = line.split(' ');
  const [, , device = '', root, place, options = ''] = fields;
  const [type = '', source] = fields.slice(fields.indexOf('-') + 1);

  // NFS gives the path as a part of the source, and `/` for the root.
  const origin = resolve('/', device, `./${decode(source)}/${decode(root)}`);
  return { place: fold(decode(place)), type, origin: fold(origin), isWritable: !options.startsWith('ro') };
}

function mountsOf(pid: number | 'self'): IMounted[] {
  return readFileSync(`/proc/${pid}/mountinfo`, 'utf8').split('\n').filter(Boolean).map(parseLine);
}

function shows({ origin, type }: IMounted, source: string | undefined, onHost: readonly IMounted[]): boolean {
  if (source === undefined) return type === 'tmpfs';

  const path = fold(source);
  return onHost.some(
    (mount) => isWithin(mount.place, path) && origin === join(mount.origin, relative(mount.place, path)),
  );
}

/**
 * The first planned mount that a process lacks. Bubblewrap mounts by name and follows symlinks, but the kernel's
 * table says what really lies where. No line counts twice, so a mount that went astray leaves a gap.
 *
 * `--bind-fd` would not do. It looks at the place after mounting, and for a path that is mounted on itself, that look
 * passes even if the mount landed elsewhere.
 */
export function findMissingMount(pid: number, planned: readonly IMount[]): IMount | undefined {
  const onHost = mountsOf('self');
  const unclaimed = new Map<string, IMounted[]>();
  for (const mount of mountsOf(pid)) unclaimed.set(mount.place, [...(unclaimed.get(mount.place) ?? []), mount]);

  return planned.find(({ place, source, isWritable }) => {
    const there = unclaimed.get(fold(place)) ?? [];
    const fits = (mount: IMounted): boolean => (isWritable || !mount.isWritable) && shows(mount, source, onHost);
    const index = there.findIndex(fits);
    if (index !== -1) there.splice(index, 1);
    return index === -1;
  });
}
