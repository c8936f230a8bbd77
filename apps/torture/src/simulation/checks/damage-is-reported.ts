import { readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Evidence } from '../world/evidence.js';
import { entriesIn, type ILog } from '../world/logs.js';

/** Whether some bytes are still in a log, or in a file beside it. */
export function isKept(logPath: string, bytes: Buffer): boolean {
  const folder = dirname(logPath);
  const files = readdirSync(folder, { withFileTypes: true }).filter((entry) => entry.isFile());
  return files.some(({ name }) => readFileSync(join(folder, name)).includes(bytes));
}

/** Checks that what a crash left of a line is still there, and then forgets it, so that it may be damaged. */
export function checkTornTail(logPath: string, evidence: Evidence): void {
  const bytes = evidence.tornTails.get(logPath);
  evidence.tornTails.delete(logPath);

  if (!bytes || isKept(logPath, bytes)) return;
  evidence.violate(6, `a torn line of ${basename(dirname(logPath))} was thrown away`);
}

/**
 * Guarantee 6, as far as it shows at the end: a torn line is kept, and a loss is marked. The disk watches for a second
 * writer, and damage is checked when it is done and when it is repaired.
 */
export function checkDamage(logs: readonly ILog[], evidence: Evidence): void {
  for (const path of evidence.tornTails.keys()) checkTornTail(path, evidence);

  for (const log of logs) {
    const hasLoss = Boolean(evidence.destroyed.get(log.sessionId));
    const hasGap = entriesIn(log, 'gap').length > 0;
    if (hasLoss && !hasGap) evidence.violate(6, `${log.sessionId} lost a commit, and its log has no gap to say so`);
  }
}
