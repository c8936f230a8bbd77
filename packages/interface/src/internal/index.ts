/**
 * What the framework needs of this package beyond its API. Any version may change it, which is why the framework depends on
 * one exact version.
 * @module internal
 */

export { isRecord } from '../base/json.js';
export { quickParse } from '../base/quick-parse.js';
export { jsonSchemaOf, validateNow } from '../base/schema.js';
export { isBlank } from '../base/text.js';
export { commandResultSchema } from '../command/command-info.js';
export { endedTasks, findTask, taskNotFound } from '../execution/waiting.js';
export { placeholderFor } from '../host/fork-placeholder.js';
export { conversationAt } from '../host/queries/conversation-at.js';
export { readFromQueueing, readTurnStatus, turnNotFound } from '../host/queries/get-turn.js';
export {
  checkpointIdOf,
  checkpointNotFound,
  replaceConversation,
  rewindConversation,
} from '../host/queries/history.js';
export { readBlobOf } from '../host/queries/read-history.js';
export { renderConversation } from '../host/queries/render-conversation.js';
export { isTextFile, replyPartSchema } from '../model/content.js';
export { estimateContentTokens } from '../model/tokens.js';
export { isLooserMode, raisedLimit } from '../session/contract/access.js';
export { freezeEvent } from '../session/contract/events.js';
export { encodeSchema, submitArgs } from '../session/link/submit-args.js';
export {
  entrySchemaFor,
  keysOf,
  operationEndKey,
  signalKey,
  taskKey,
  turnEndKey,
  turnStartKey,
  UNFIT_SIGNAL,
} from '../session/log/commits.js';
export type { TLongOperation, TWorkKind } from '../session/log/long-operations.js';
export { valueOfText } from '../session/log/messages.js';
export { accountIdOf, type ISpending } from '../session/log/origin.js';
export { questionSchema } from '../session/log/prompts.js';
export { DEFAULT_SETTINGS, toolInfoSchema } from '../session/log/settings.js';
export { turnSchema } from '../session/log/turns.js';
export { splitRule } from '../session/permissions/rules.js';
export { closePrompt, endCall, type ICallEnding, noteEnding } from '../session/plan/end-call.js';
export { cancelTasks } from '../session/plan/end-task.js';
export {
  cancelCompaction,
  cancelTurns,
  endBackgroundWork,
  endTurn,
  recallDelegated,
} from '../session/plan/end-turn.js';
export { alarmsOf, hasNewsForParent, limitReachedBy, spendingLimitReached } from '../session/plan/next-step.js';
export { cancelOperations, mayOverlap } from '../session/plan/overlap.js';
export { inSequence } from '../session/plan/sequence.js';
export { expiryOf, revokeGrants, settlePrompt } from '../session/plan/settle-prompt.js';
export { withdrawAfter } from '../session/plan/stop.js';
export { upgradeFormat } from '../session/plan/upgrade-format.js';
export { createForgetfulRequestBuilder, type TRequestBuilder } from '../session/request/build-request.js';
export { describeLeftOut, type ILeftOutFile, readsType } from '../session/request/files.js';
export { hasProviderRun } from '../session/request/provider-runs.js';
export { addSpending, spendingOf } from '../session/state/accounts.js';
export { describeRepeat } from '../session/state/repeats.js';
export { activeToolsOf, turnSettingsOf } from '../session/state/settings.js';
export { clientAnswerSchema } from '../tool/client-tool.js';
export { readToolOutput } from '../tool/tool.js';
