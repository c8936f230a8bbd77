import { execFileSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { join } from 'node:path';

/** Only Linux can change the limits of a process that is running. */
export const canFillDisk = process.platform === 'linux';

/** Has the system refuse a process's next append to a session's log, part way, until the returned function is called. */
export function fillDisk({ home }, pid, sessionId) {
  const limit = (bytes) => execFileSync('prlimit', [`--pid=${pid}`, `--fsize=${bytes}:`]);

  limit(statSync(join(home, 'sessions', sessionId, 'log.jsonl')).size + 10);
  return () => limit('unlimited');
}
