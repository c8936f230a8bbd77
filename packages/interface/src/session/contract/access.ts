import { type ISessionSettings, PERMISSION_MODES, type TPermissionMode } from '../log/settings.js';

/**
 * What a caller may do. `chat` has only what is listed for it, and sees only the conversation. Each of the others covers
 * the one before it, and `admin` covers whatever gets round approval.
 */
export const ACCESS_LEVELS = ['chat', 'observe', 'drive', 'admin'] as const;

/** What a caller may do. */
export type TAccess = (typeof ACCESS_LEVELS)[number];

/** Whether one level of access covers another. */
export function hasAccess(held: TAccess, needed: TAccess): boolean {
  return ACCESS_LEVELS.indexOf(held) >= ACCESS_LEVELS.indexOf(needed);
}

/** Whether a mode lets more run unasked than another does. */
export function isLooserMode(mode: TPermissionMode, than: TPermissionMode): boolean {
  return PERMISSION_MODES.indexOf(mode) > PERMISSION_MODES.indexOf(than);
}

const LIMIT_SETTINGS = [
  'maxTicks',
  'maxTokens',
  'maxCost',
  'maxQueue',
  'maxTasks',
  'maxAgents',
  'maxAgentDepth',
  'maxRetries',
  'maxToolResultLength',
] as const;

/** The name of a limit that these options would raise, if they raise any. */
export function raisedLimit(options: ISessionSettings, limits: ISessionSettings): string | undefined {
  return LIMIT_SETTINGS.find((name) => (options[name] ?? 0) > (limits[name] ?? Infinity));
}
