/**
 * What a host or a carrier is built from: the feed, the access checks and the schemas of what crosses a wire.
 * @module host
 */

export { errorDataSchema, parseRequest } from '../base/errors.js';
export { ACCESS_LEVELS } from '../session/contract/access.js';
export { liveEventSchema } from '../session/contract/events.js';
export type { IMember, IOperation } from '../session/contract/operation-row.js';
export { attachmentSchema, turnStatusSchema } from '../session/contract/operation-schemas.js';
export {
  assertOperationName,
  parseOperationArgs,
} from '../session/contract/operations.js';
export { applyUpdate, deltasOf } from '../session/link/apply-update.js';
export { commitIdOf, createFeed, type IFeed } from '../session/link/feed.js';
export { callSafely } from '../session/link/listeners.js';
export { openToObserve } from '../session/link/session-from-link.js';
export { createLinkWatchers, type ILinkWatchers } from '../session/link/watchers.js';
export { createTurnNotRunError } from '../session/log/turns.js';
export type { IClusterMember, IClusterNode, IClusterReach } from '../session/ports/cluster.js';
export { erasureRequestSchema, erasureResultSchema } from '../session/ports/erasure.js';
export {
  callerSchema,
  createSessionOptionsSchema,
  hostAs,
  optionalMembersOf,
  type TFullHost,
} from '../session/ports/host.js';
export { listAll } from '../session/ports/listing.js';
export { searchPageSchema, searchQuerySchema } from '../session/ports/search.js';
export { createBudget, type IBudgetTotals } from './budget.js';
export {
  assertCallerHas,
  assertCan,
  assertMayCall,
  assertReaches,
  type IAccessPolicy,
  listFor,
  listingSourceOf,
  modeFor,
  principalOf,
  reaches,
  stampedMetadata,
} from './callers.js';
export { withChatAccess } from './chat/chat-access.js';
export { eraseFor, type IErasingHost, rewriteStored, type TRewrite, withItsLines } from './erasure/erase.js';
export type { IRewritten } from './erasure/erase-session.js';
export { TextEraser } from './erasure/text-eraser.js';
export { isUnfinishedFork, listUnfinishedForks } from './fork-placeholder.js';
export type { IStoredLog, TLogQuery } from './queries/history.js';
export { LOG_QUERIES } from './queries/log-queries.js';
export { limitRepeats, type TReportRepeated } from './repeated-failures.js';
export { type IScheduler, workFilterSchema } from './scheduler.js';
export { scrubArgs, scrubText, type TInputSource } from './scrub.js';
export { searchFor } from './search/search-sessions.js';
