const MEBIBYTE = 1024 * 1024;

/** Sizes past which Holdfast refuses an input, or shortens a tool's result. */
export const LIMITS = {
  /** Characters in one turn's or injection's text. */
  inputLength: 2_000_000,
  /** Bytes in one attachment. */
  attachmentBytes: 32 * MEBIBYTE,
  /** Attachments on one turn. */
  attachmentCount: 100,
  /** Characters of a tool's result that are kept, unless `maxToolResultLength` says otherwise. */
  toolResultLength: 100_000,
  /** Characters of JSON in a session's metadata, a value or an answer. */
  jsonLength: 1_000_000,
} as const;
