/**
 * The session contract, the log and its fold, and the store, host and link ports.
 * @module session
 */
export * from '../base/bytes.js';
export * from '../base/clock.js';
export * from '../base/errors.js';
export * from '../base/ids.js';
export * from '../base/json.js';
export * from '../base/limits.js';
export * from '../base/text.js';
export type { ICommandInfo } from '../command/command-info.js';
export type { ISessionLoopState } from '../execution/tasks.js';
export * from './binding/binder.js';
export type { ISessionBinding } from './binding/binding.js';
export {
  type ISessionChangeRefusal,
  isSessionChangeRefusal,
  SESSION_CHANGE_REFUSAL_CODES,
  type TSessionChangeRefusalCode,
} from './binding/refusal.js';
export * from './channel/attach-channel.js';
export * from './channel/channel.js';
export * from './channel/intents.js';
export * from './channel/readers.js';
export * from './context/context-state.js';
export { ACCESS_LEVELS, raisedLimit } from './contract/access.js';
export * from './contract/events.js';
export * from './contract/frozen.js';
export { attachmentSchema, turnStatusSchema } from './contract/operation-schemas.js';
export * from './contract/operations.js';
export * from './contract/plan.js';
export * from './contract/reads.js';
export * from './contract/session.js';
export * from './contract/slices.js';
export * from './contract/values.js';
export * from './extension/context.js';
export * from './extension/extension.js';
export * from './extension/skills.js';
export * from './link/apply-update.js';
export * from './link/feed.js';
export * from './link/listeners.js';
export * from './link/session-from-link.js';
export * from './link/submit-args.js';
export * from './link/turn-handles.js';
export * from './link/watchers.js';
export * from './log/branch.js';
export * from './log/commits.js';
export * from './log/compiled.js';
export * from './log/entries.js';
export * from './log/header.js';
export * from './log/messages.js';
export * from './log/prompts.js';
export * from './log/recording.js';
export * from './log/settings.js';
export * from './log/suspension.js';
export * from './log/turns.js';
export * from './permissions/judge.js';
export * from './permissions/rules.js';
export * from './plan/end-call.js';
export * from './plan/end-task.js';
export * from './plan/end-turn.js';
export * from './plan/make-commit.js';
export * from './plan/next-step.js';
export * from './plan/repair.js';
export * from './plan/sequence.js';
export * from './plan/settle-prompt.js';
export * from './ports/callers.js';
export * from './ports/cluster.js';
export * from './ports/host.js';
export * from './ports/link.js';
export * from './ports/listing.js';
export * from './ports/prompt-history.js';
export * from './ports/store.js';
export * from './request/build-request.js';
export * from './request/transcript.js';
export * from './state/fold.js';
export { estimateMessageTokens } from './state/fold-branch.js';
export * from './state/restore.js';
export * from './state/settings.js';
export * from './state/state.js';
