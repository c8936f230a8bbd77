import type { ICommit, ISessionHeader } from '@holdfast/interface/session';
import { type ILogGap, isCommit, isHeader, LogVerifier, seqAfter } from '@holdfast/interface/store';
import { readCache } from '../caches/cache-file.js';
import { describeLostEnd, findMissingMark, progressSchema, readIndexProgress } from '../caches/known-end.js';
import type { SessionFolder } from '../disk/session-folder.js';
import { splitDamagedLine } from '../log/line-codec.js';
import type { ILine, LogFile } from '../log/log-file.js';
import { describeDamage, refuseForeignLog, refuseNewerFormat } from '../log/log-reader.js';

/** Far deeper than Holdfast writes. A repair writes each line again, and a deeper one could overflow the stack. */
const MAX_LINE_DEPTH = 1000;

function nestsDeeperThan(depth: number, value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return depth === 0 || Object.values(value).some((item) => nestsDeeperThan(depth - 1, item));
}

/** Where a readable commit lies. The commit itself is not kept, because a log may be larger than memory. */
export interface ICommitPlace {
  seq: number;
  nextSeq: number;
  id: string;
  start: number;
  length: number;
  lineNumber: number;
}

/** All that can be learnt from reading every line of a log, damaged or not. */
export class LogSurvey extends LogVerifier {
  header?: ISessionHeader;
  /** Damage after the last readable commit, which may hide any number of later ones. */
  trailingDamage?: ILogGap;
  readonly places: ICommitPlace[] = [];

  readonly #log: LogFile;
  #lineNumber = 0;

  private constructor(log: LogFile, sessionId: string) {
    super(sessionId);
    this.#log = log;
  }

  /** Throws if the log is from a newer version or under another key, since what looks like damage may then be none. */
  static async of(folder: SessionFolder, log: LogFile): Promise<LogSurvey> {
    const { sessionId } = folder;
    refuseForeignLog(log);
    const survey = new LogSurvey(log, sessionId);

    // The header is written whole, so a first line that is cut short is damage and not a torn tail.
    survey.#takeLine(log.lineAt(0));
    if (survey.header?.sessionId !== sessionId) survey.#addProblem('the line is not the header of this session');

    for await (const line of log.lines(log.lineAt(0).end)) survey.#takeLine(line);

    // When nothing at all can be read, as in an empty file, there is no telling how much there was.
    if (!survey.header && survey.places.length === 0) survey.trailingDamage ??= survey.problems[0];
    if (!survey.trailingDamage) survey.#checkEnd(folder);
    return survey;
  }

  #checkEnd(folder: SessionFolder): void {
    const snapshot = readCache(folder, folder.snapshot, progressSchema);
    const known = findMissingMark(this.#log, [...readIndexProgress(folder), ...(snapshot ? [snapshot] : [])]);
    const nextSeq = this.places.reduce((furthest, place) => Math.max(furthest, place.nextSeq), 1);
    if (!known || known.nextSeq <= nextSeq) return;

    // As for opening, a cache is simply wrong if sound lines fill the place that it names.
    if (this.problems.length === 0 && known.end <= this.#log.extent.end) return;

    this.trailingDamage = {
      location: this.#log.locate(this.#lineNumber + 1),
      problem: describeLostEnd(nextSeq, known),
    };
    this.addGap(this.trailingDamage);
  }

  #takeLine({ start, bytes }: ILine): void {
    this.#lineNumber++;

    const value = this.#log.valueIn(bytes);
    if (value !== undefined) {
      this.#takeValue(value, start, bytes.length);
      return;
    }

    this.#addProblem(describeDamage(bytes));
    for (const { start: offset, length } of splitDamagedLine(bytes)) {
      this.#takeValue(this.#log.valueIn(bytes.subarray(offset, offset + length)), start + offset, length);
    }
  }

  #takeValue(value: unknown, start: number, length: number): void {
    const isWritable = !nestsDeeperThan(MAX_LINE_DEPTH, value);
    if (isWritable && isCommit(value)) {
      this.#takeCommit(value, start, length);
      return;
    }

    refuseNewerFormat(this.#log, value);
    if (isWritable && isHeader(value)) {
      this.header ??= value;
      if (this.#lineNumber === 1) {
        this.trailingDamage = undefined;
        return;
      }
    }

    this.#addProblem('the line is not a commit');
    this.trailingDamage ??= this.problems.at(-1);
  }

  #takeCommit(commit: ICommit, start: number, length: number): void {
    const { seq, id } = commit;
    const expected = this.places.at(-1)?.nextSeq ?? 1;

    const isExplained = this.trailingDamage !== undefined && seq > expected;
    if (seq !== expected && !isExplained) this.#addProblem(`commit ${seq} stands where commit ${expected} should be`);
    this.addCommit(commit, this.#log.locate(this.#lineNumber));

    this.trailingDamage = undefined;
    this.places.push({ seq, nextSeq: seqAfter(commit), id, start, length, lineNumber: this.#lineNumber });
  }

  #addProblem(problem: string): void {
    this.addGap({ location: this.#log.locate(this.#lineNumber), problem });
  }
}
