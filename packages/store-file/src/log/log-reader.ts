import { type ICommit, type ISessionHeader, loadFailureError } from '@holdfast/interface/session';
import { type ICommitRange, isCommit, isHeader, newerFormatOf, parseRange, seqAfter } from '@holdfast/interface/store';
import { checkKey } from '../encryption/check-key.js';
import { decodeLine } from './line-codec.js';
import type { ILine, LogFile } from './log-file.js';
import { type IMark, markOf } from './marks.js';

/** Why nothing can be read from a line. */
export function describeDamage(line: Buffer): string {
  return decodeLine(line) === undefined ? 'the line does not match its checksum' : 'the line fails authentication';
}

/** A log's header, and the mark of its line. */
export interface ILogHead {
  header: ISessionHeader;
  mark: IMark;
}

/** A commit, and the mark of its line. */
export interface ILoggedCommit {
  commit: ICommit;
  mark: IMark;
}

export function refuseNewerFormat(log: LogFile, header: unknown): void {
  const newer = newerFormatOf(header);
  if (newer) throw loadFailureError(log.sessionId, newer);
}

/** Throws for a log that must be left as it is: one in a newer format, or under another key. */
export function refuseForeignLog(log: LogFile, { bytes }: ILine = log.lineAt(0)): void {
  const stored = decodeLine(bytes);
  refuseNewerFormat(log, stored);
  checkKey(log, stored);
  refuseNewerFormat(log, log.valueIn(bytes));
}

export function readHead(log: LogFile, sessionId: string): ILogHead {
  const line = log.lineAt(0);
  const header = log.valueIn(line.bytes);
  refuseNewerFormat(log, header);
  if (isHeader(header) && header.sessionId === sessionId) return { header, mark: markOf(line, 1) };

  refuseForeignLog(log, line);
  const problem = header === undefined ? describeDamage(line.bytes) : 'the line is not the header of this session';
  throw loadFailureError(log.sessionId, { status: 'corrupt', location: log.locate(1), problem });
}

/** The commit in a line. Throws if the line is damaged. */
export async function commitIn(log: LogFile, line: ILine): Promise<ICommit> {
  const value = log.valueIn(line.bytes);
  if (isCommit(value)) return value;
  throw await log.damageAt(line.start, value === undefined ? describeDamage(line.bytes) : 'the line is not a commit');
}

/** Reads on from a place in the log, and checks that each commit is whole and follows the one before. */
export async function* commitsAfter(
  log: LogFile,
  place: Pick<IMark, 'end' | 'nextSeq'>,
): AsyncGenerator<ILoggedCommit> {
  let { nextSeq } = place;

  for await (const line of log.lines(place.end)) {
    const commit = await commitIn(log, line);
    if (commit.seq !== nextSeq) {
      throw await log.damageAt(line.start, `commit ${commit.seq} stands where commit ${nextSeq} should be`);
    }

    nextSeq = seqAfter(commit);
    yield { commit, mark: markOf(line, nextSeq) };
  }
}

/** The first sound commit whose line starts in a stretch of bytes. */
function probe(log: LogFile, from: number, before: number): ILoggedCommit | undefined {
  for (let start = log.lineAt(from - 1).end; start < before; ) {
    const line = log.lineAt(start);
    const commit = log.valueIn(line.bytes);
    if (isCommit(commit)) return { commit, mark: markOf(line, seqAfter(commit)) };
    start = line.end;
  }

  return undefined;
}

/** Where to start reading for `seq`. Commits are in order, so halving the file finds it with no index. */
function seek(log: LogFile, head: IMark, seq: number): Pick<IMark, 'end' | 'nextSeq'> {
  let place = head;
  let limit = log.extent.end;

  while (place.nextSeq < seq && place.end < limit) {
    const middle = Math.floor((place.end + limit) / 2);
    const found = probe(log, middle, limit);

    if (found?.commit.seq === seq) return { end: found.mark.start, nextSeq: seq };
    if (found && found.commit.seq < seq) place = found.mark;
    else limit = middle;
  }

  return place;
}

/** Reads a range of commits. Damage outside the range does not stop it. Returns `false` if the log ends first. */
export async function* commitsInRange(
  log: LogFile,
  head: IMark,
  range: ICommitRange,
): AsyncGenerator<ICommit, boolean> {
  const { from, to } = parseRange(range);
  const place = seek(log, head, from);
  if (place.nextSeq > to) return true;

  for await (const { commit, mark } of commitsAfter(log, place)) {
    if (commit.seq >= from) yield commit;
    if (mark.nextSeq > to) return true;
  }

  return false;
}
