import type { IVerifyReport } from '@holdfast/interface/session';
import type { ISessionProblem } from '@holdfast/interface/store';
import type { SessionFolder } from '../disk/session-folder.js';
import { withLog } from '../log/log-file.js';
import { findBlobProblem } from '../session/blobs.js';
import { readHandOff } from '../session/hand-off-mark.js';
import { abandonedBytes } from '../session/read-session.js';
import { LogSurvey } from './survey.js';

export async function problemsFound(folder: SessionFolder, survey: LogSurvey): Promise<ISessionProblem[]> {
  const problems = survey.problems.map((problem): ISessionProblem => ({ part: 'log', ...problem }));

  for (const hash of survey.blobs) {
    const found = await findBlobProblem(folder, hash);
    if (found) problems.push({ part: 'blob', ...found });
  }

  return problems;
}

export function verifySession(folder: SessionFolder): Promise<IVerifyReport> {
  return withLog(folder, async (log) => {
    const survey = await LogSurvey.of(folder, log);
    const bytes = survey.trailingDamage ? 0 : abandonedBytes(folder, log);

    // A damaged mark is nothing that a repair can mend, so its own error says what to do.
    readHandOff(folder);

    return {
      commits: survey.places.length,
      blobs: survey.blobs.size,
      problems: await problemsFound(folder, survey),
      ...(bytes > 0 && { tornTail: { bytes } }),
    };
  });
}
