/**
 * The entries of a log, the fold that turns them into state, and pure functions of that state, for surfaces and analysis.
 * @module log
 */

export { copyJson } from '../base/copy-json.js';
export { startsWith } from '../base/starts-with.js';
export { previewOf, truncateMiddle } from '../base/text.js';
export { type ISnippetOptions, SnippetFinder } from '../host/search/snippets.js';
export { getContextState } from '../session/context/context-state.js';
export { eventOf } from '../session/contract/events.js';
export { deepFreeze } from '../session/contract/frozen.js';
export { modeAfterPlan, PLAN_VALUE, planSchema, proposedPlan } from '../session/contract/plan.js';
export { READS } from '../session/contract/reads.js';
export { readValue } from '../session/contract/values.js';
export { placeOfTurn, resultOf } from '../session/link/turn-handles.js';
export type { IConversation } from '../session/log/branch.js';
export { entriesOf, messageAddedBy } from '../session/log/commits.js';
export { entrySchema, stampEntries, type TEntry, type TEntryDraft, type TEntryOf } from '../session/log/entries.js';
export { messageSchema, outputOf } from '../session/log/messages.js';
export type { IOrigin } from '../session/log/origin.js';
export { permissionAnswerSchema } from '../session/log/prompts.js';
export type { IRequestChange } from '../session/log/recording.js';
export type { IEffectiveSettings, ISessionSetup } from '../session/log/settings.js';
export { skillInfoSchema } from '../session/log/settings.js';
export type { IOutboxItem, TWait } from '../session/log/suspension.js';
export { stopReasonSchema } from '../session/log/turns.js';
export { CALL_NOTES } from '../session/plan/end-call.js';
export { endTask, runningTasks } from '../session/plan/end-task.js';
export { settleTurn } from '../session/plan/end-turn.js';
export { type ICommitParts, makeCommit, statusOf } from '../session/plan/make-commit.js';
export { getWake, nextStep, type TStep } from '../session/plan/next-step.js';
export { isIdle } from '../session/plan/overlap.js';
export { ERASED } from '../session/ports/erasure.js';
export { buildRequest, type TRequestContent } from '../session/request/build-request.js';
export { fold } from '../session/state/fold.js';
export { conversationAfter, estimateMessageTokens } from '../session/state/fold-branch.js';
export { foldCommits, type IRestoredSession, restoreSession } from '../session/state/restore.js';
export { activeModelOf, chosenModelOf, originOf, policyOf, settingsOf } from '../session/state/settings.js';
export {
  FOLD_VERSION,
  type IActiveTurn,
  type IBranch,
  type ILedger,
  type IOpenCall,
  type ISessionState,
  initialState,
  sessionStateSchema,
} from '../session/state/state.js';
export { choicesOf, describeDecision, type IPermissionChoice, revealHidden } from './approvals.js';
export { diffOf, kindsOfLines, type TLineKind } from './diff-lines.js';
export { describeCall, describeCallStatus, describeCheckpoint, gistOf, titleOf } from './names.js';
export { describeStopReason, type INotice, type ITaskName, noticeOf } from './notices.js';
export {
  describeClientCall,
  describeSources,
  type IDraftCall,
  type IProviderRun,
  type IReplyPreview,
  type IReplyView,
  type IShownSource,
  NO_PREVIEW,
  previewAfter,
  replyViewOf,
  type TShownPart,
} from './reply-view.js';
export {
  type IMessageRow,
  type INoticeRow,
  type ITranscript,
  type TTranscriptRow,
  transcriptOf,
} from './transcript.js';
export { describeWithdrawn, isWritten } from './withdrawn.js';
