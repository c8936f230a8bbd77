/**
 * What a store is built from, beside the port itself in `/session`.
 * @module store
 */

export { hashBlob } from '../base/bytes.js';
export { type ILogGap, repairLog } from '../session/plan/repair.js';
export {
  type ISummaryChange,
  sessionListingSchema,
  sessionQuerySchema,
  summaryChangeSchema,
} from '../session/ports/listing.js';
export type { ISessionProblem } from '../session/ports/maintenance.js';
export { promptHistoryEntrySchema } from '../session/ports/prompt-history.js';
export {
  canHandOff,
  handOffSchema,
  type ICommitRange,
  type IHandOff,
  type IHandOffMembers,
  type IValidSession,
  type TStoreWithHandOff,
} from '../session/ports/store.js';
export type { ICommitRef } from '../session/state/restore.js';
