import type { IErrorData } from '../base/errors.js';
import type { IUsage } from '../model/usage.js';
import type { TToolStatus } from '../session/log/messages.js';

/** Where the time went, in milliseconds. Each moment of a session counts once, and time between turns not at all. */
export interface ITimeSpent {
  /** Replies and summaries, failed tries included. */
  modelMs: number;
  /** While at least one tool ran. */
  toolMs: number;
  /** For a person, a subagent, a timer or a retry. */
  waitingMs: number;
  /** The rest of a turn, such as its hooks. */
  otherMs: number;
  /** A turn had work to do, and no process is known to have been running it. */
  offlineMs: number;
}

/** What was used and done. */
export interface IUsageFigures {
  usage: IUsage;
  /** The share of input tokens that came from the cache, from 0 to 1, among the calls that reported both figures. */
  cacheHitRate?: number;
  time: ITimeSpent;
  /** Turns that ran to an outcome. A direct call of a tool is not one. */
  turns: number;
  toolCalls: number;
  /** Model calls for a reply that failed and were to be tried again. */
  retries: number;
  compactions: number;
}

/** The figures of one model, driver, day or session. */
export interface IUsageRow extends IUsageFigures {
  /** It is `null` for what the log assigns to none. */
  key: string | null;
}

/** The calls of one tool. */
export interface IToolRow {
  toolName: string;
  calls: number;
  /** How many calls ended in each way. */
  statuses: Partial<Record<TToolStatus, number>>;
  /** The running times of its calls, added up. */
  runMs: number;
  /** Its part of `toolMs`. Calls that run together share that time equally. */
  shareMs: number;
}

/** Which days a report covers. */
export interface IReportOptions {
  /** An IANA name such as `Asia/Tokyo`. It is UTC unless given. */
  timeZone?: string;
  /** The first day to include, as `YYYY-MM-DD`. */
  since?: string;
  /** The last day to include. */
  until?: string;
}

/** Usage and time, as plain JSON. Each list adds up to the total, and is in the order of its keys. */
export interface IUsageReport {
  timeZone: string;
  total: IUsageFigures;
  byModel: IUsageRow[];
  byDriver: IUsageRow[];
  byDay: IUsageRow[];
  byTool: IToolRow[];
}

/** A report over many sessions, in which a subagent's usage counts once. */
export interface IStoreUsageReport extends IUsageReport {
  bySession: IUsageRow[];
  /** The sessions that could not be read, and are left out. */
  skipped: { sessionId: string; error: IErrorData }[];
}
