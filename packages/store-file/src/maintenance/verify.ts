import type { ILogGap } from '@holdfast/interface/session';
import type { SessionFolder } from '../disk/session-folder.js';
import { withLog } from '../log/log-file.js';
import { readBlob } from '../session/blobs.js';
import { abandonedBytes } from '../session/read-session.js';
import { LogSurvey } from './survey.js';

/** Something that is wrong with a session, and where. */
export interface ISessionProblem extends ILogGap {
  /** A repair mends the log. A blob comes back only from a backup, or by attaching the same file again. */
  part: 'log' | 'blob';
}

/** What reading all of a session found. */
export interface IVerifyReport {
  /** How many commits can be read. */
  commits: number;
  /** How many blobs they refer to. */
  blobs: number;
  /** Empty when the session is sound. */
  problems: ISessionProblem[];
  /** An unfinished last line. It was never acknowledged, so it is no damage, and opening sets it aside. */
  tornTail?: { bytes: number };
}

export async function problemsFound(folder: SessionFolder, survey: LogSurvey): Promise<ISessionProblem[]> {
  const problems = survey.problems.map((problem): ISessionProblem => ({ part: 'log', ...problem }));

  for (const hash of survey.blobs) {
    const reading = await readBlob(folder, hash);
    if ('problem' in reading) problems.push({ part: 'blob', ...reading });
  }

  return problems;
}

export function verifySession(folder: SessionFolder): Promise<IVerifyReport> {
  return withLog(folder, async (log) => {
    const survey = await LogSurvey.of(log, folder.sessionId);
    const bytes = abandonedBytes(folder, log);

    return {
      commits: survey.places.length,
      blobs: survey.blobs.size,
      problems: await problemsFound(folder, survey),
      ...(bytes > 0 && { tornTail: { bytes } }),
    };
  });
}
