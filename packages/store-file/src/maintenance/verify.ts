import type { IVerifyReport } from '@holdfast/interface/session';
import type { SessionFolder } from '../disk/session-folder.js';
import { withLog } from '../log/log-file.js';
import { findBlobProblem } from '../session/blobs.js';
import { readHandOff } from '../session/hand-off-mark.js';
import { abandonedBytes } from '../session/read-session.js';
import { LogSurvey } from './survey.js';

export function verifySession(folder: SessionFolder): Promise<IVerifyReport> {
  return withLog(folder, async (log) => {
    const survey = await LogSurvey.of(folder, log);
    const bytes = survey.trailingDamage ? 0 : abandonedBytes(folder, log);

    // A damaged mark is nothing that a repair can mend, so its own error says what to do.
    readHandOff(folder);

    const report = await survey.report((hash) => findBlobProblem(folder, hash));
    return { ...report, ...(bytes > 0 && { tornTail: { bytes } }) };
  });
}
