import { z } from 'zod';

/** Something that a person typed. `at` is in milliseconds since the epoch. */
export const promptHistoryEntrySchema = z.object({
  text: z.string(),
  at: z.number(),
  cwd: z.string().optional(),
  sessionId: z.string().optional(),
});

/** Something that a person typed. `at` is in milliseconds since the epoch. */
export interface IPromptHistoryEntry extends z.infer<typeof promptHistoryEntrySchema> {}

/** Which entries to read. */
export interface IPromptHistoryQuery {
  /** Only those typed in this folder. */
  cwd?: string;
  limit?: number;
}

/** What a person has typed, across sessions, for an input line to recall. It may forget old and very long entries. */
export interface IPromptHistorySource {
  append(entry: IPromptHistoryEntry): Promise<void>;
  /** The newest first, and each text once. */
  read(query?: IPromptHistoryQuery): Promise<IPromptHistoryEntry[]>;
}
