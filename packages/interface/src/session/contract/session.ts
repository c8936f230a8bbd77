import type * as slices from './slices.js';

/** The slices of a session, by name. Code that needs one slice asks for that slice. */
export interface ISessionCapabilityMap {
  lifecycle: slices.ISessionLifecycle;
  events: slices.ISessionEvents;
  turnSubmission: slices.ISessionTurnSubmission;
  turnControl: slices.ISessionTurnControl;
  conversationRead: slices.ISessionConversationRead;
  promptResolution: slices.ISessionPromptResolution;
  permissions: slices.ISessionPermissions;
  values: slices.ISessionValues;
}

/** A session, local or remote: the sum of its slices. `await using` releases it. */
export interface IInteractiveSession
  extends AsyncDisposable,
    slices.ISessionLifecycle,
    slices.ISessionEvents,
    slices.ISessionTurnSubmission,
    slices.ISessionTurnControl,
    slices.ISessionConversationRead,
    slices.ISessionPromptResolution,
    slices.ISessionPermissions,
    slices.ISessionValues {}

type TMemberKeys = {
  readonly [TSlice in keyof ISessionCapabilityMap]: readonly (keyof ISessionCapabilityMap[TSlice])[];
};

/** Asks, for each slice, for an extra property named after any member that its list leaves out. */
type TComplete<TKeys extends TMemberKeys> = {
  [TSlice in keyof TMemberKeys]: Record<Exclude<keyof ISessionCapabilityMap[TSlice], TKeys[TSlice][number]>, 'missing'>;
};

function complete<const TKeys extends TMemberKeys>(keys: TKeys & NoInfer<TComplete<TKeys>>): TKeys {
  return keys;
}

/** The members of each slice. Leaving one out is a compile error. */
export const SESSION_CAPABILITY_MEMBER_KEYS = complete({
  lifecycle: ['getSessionId', 'getInfo', 'getCwd', 'getState', 'rename', 'setCwd', 'release', 'shutdown'],
  events: ['on', 'off', 'subscribe', 'onPrompt'],
  turnSubmission: ['submit', 'send', 'inject', 'getTurn'],
  turnControl: ['isRunning', 'getQueue', 'getActiveDriverId', 'abort', 'updateTurn', 'cancelTurn', 'cancelQueue'],
  conversationRead: ['getMessages', 'getUsage', 'getStats', 'readHistory', 'readBlob'],
  promptResolution: ['getOpenPrompts', 'resolvePermission', 'resolveAsk'],
  permissions: ['getPermissionMode', 'getSessionAllowedTools', 'setPermissionMode', 'clearSessionAllowedTools'],
  values: ['getValue', 'setValue'],
});
