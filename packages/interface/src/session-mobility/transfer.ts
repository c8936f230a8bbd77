import type { TJsonObject } from '../base/json.js';

/** What a session can be exported as. Only a bundle can be imported again. */
export const EXPORT_FORMATS = ['bundle', 'markdown', 'html'] as const;

/** What a session can be exported as. */
export type TExportFormat = (typeof EXPORT_FORMATS)[number];

/** What can be imported. `messages` is a plain array of OpenAI or Anthropic messages. */
export type TImportFormat = 'bundle' | 'pi' | 'claude-code' | 'codex' | 'messages';

/** Gives a file from its start. It is called more than once, because a tree is read twice rather than kept in memory. */
export type TImportSource = () => AsyncIterable<Uint8Array | string> | Iterable<Uint8Array | string>;

/** What the new session gets from whoever imports it. Only the name can come from the file. */
export interface IImportOptions {
  /** A new UUID unless given. */
  sessionId?: string;
  /** The app unless given. */
  owner?: string;
  cwd?: string;
  metadata?: TJsonObject;
  name?: string;
}

/** One kind of thing that an import left out. */
export interface ISkipped {
  what: string;
  count: number;
  /** The line of the first one, or its place in an array of messages. Both count from 1. */
  firstAt: number;
}

/** What an import brought, and what it left out. */
export interface IImportReport {
  sessionId: string;
  format: TImportFormat;
  /** The messages in the whole history. */
  messages: number;
  /** Those that the conversation goes on from, after its last compaction. */
  messagesOnBranch: number;
  /** Distinct images and other files. */
  files: number;
  /** Calls that had no result. Each was given one that says so, and none is run. */
  unansweredCalls: number;
  skipped: ISkipped[];
}

/** What a finished hand-off did. */
export interface IMoveReport {
  sessionId: string;
  /** `resumed` finished a move that an earlier run had decided, and `already_there` found nothing left to do. */
  status: 'moved' | 'resumed' | 'already_there';
}
