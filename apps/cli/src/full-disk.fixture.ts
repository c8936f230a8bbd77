import { execFileSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { join } from 'node:path';

/** Only Linux can change the limits of a process that is running. */
export const canFillDisk = process.platform === 'linux';

/** Has the system refuse a process's next append to a file, part way, until the returned function is called. */
export function fillDiskAt(file, pid) {
  const limit = (bytes) => execFileSync('prlimit', [`--pid=${pid}`, `--fsize=${bytes}:`]);

  limit(statSync(file).size + 10);
  return () => limit('unlimited');
}

/** The same, for a session's log. */
export const fillDisk = ({ home }, pid, sessionId) => fillDiskAt(join(home, 'sessions', sessionId, 'log.jsonl'), pid);
