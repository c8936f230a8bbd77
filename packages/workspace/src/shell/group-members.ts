import { execFile } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { hasCode } from '../system-error.js';

/** A process may start another and end while the list is read, so it is read again for those that are new. */
const MAX_PASSES = 4;

/** A zombie has ended. In a container nothing may ever reap it, and a signal to its group would still succeed. */
function isLiving(state: string | undefined): boolean {
  return state !== undefined && !/^[ZX]/.test(state);
}

/** What `/proc` says of a process that has not ended. Its start time tells it from a later one with its id. */
export function findLivingProcess(pid: string | number): { groupId: number; start?: string } | undefined {
  try {
    // The program's name, in brackets, may hold anything.
    const stat = readFileSync(`/proc/${pid}/stat`, 'latin1');
    const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    return isLiving(fields[0]) ? { groupId: Number(fields[2]), start: fields[19] } : undefined;
  } catch (error) {
    if (hasCode(error, 'ENOENT', 'ESRCH', 'EACCES', 'EPERM')) return undefined;
    throw error;
  }
}

function isInGroup(pid: string, groupId: number): boolean {
  return findLivingProcess(pid)?.groupId === groupId;
}

function findInProc(groupId: number, ignored: readonly string[]): string | undefined {
  const seen = new Set(ignored);

  for (let pass = 0; pass < MAX_PASSES; pass += 1) {
    const pids = readdirSync('/proc').filter((name) => /^\d+$/.test(name) && !seen.has(name));
    const member = pids.findLast((pid) => isInGroup(pid, groupId));
    if (member !== undefined || pids.length === 0) return member;

    for (const pid of pids) seen.add(pid);
  }
  return undefined;
}

async function findWithPs(groupId: number, ignored: readonly string[]): Promise<string | undefined> {
  const { stdout } = await promisify(execFile)('ps', ['-A', '-o', 'pid=', '-o', 'pgid=', '-o', 'stat=']);
  const rows = stdout.split('\n').map((line) => line.trim().split(/\s+/));
  return rows.find(
    ([pid = '', group, state]) => Number(group) === groupId && isLiving(state) && !ignored.includes(pid),
  )?.[0];
}

/** The id of any living process of a group, apart from those to ignore. `likely` is looked at first. */
export async function findMember(
  groupId: number,
  ignored: readonly string[],
  likely: string | undefined,
): Promise<string | undefined> {
  if (process.platform !== 'linux') return findWithPs(groupId, ignored);
  return likely !== undefined && isInGroup(likely, groupId) ? likely : findInProc(groupId, ignored);
}
