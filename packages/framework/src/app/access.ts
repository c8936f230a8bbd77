import {
  createError,
  DEFAULT_SETTINGS,
  hasAccess,
  type ICaller,
  type ICreateSessionOptions,
  type ISessionHeader,
  type ISessionSettings,
  isLooserMode,
  loadFailureError,
  raisedLimit,
  type TAccess,
} from '@holdfast/interface/session';

/** Throws `forbidden` unless the caller has this much access. */
export function assertCallerHas(caller: ICaller | undefined, needed: TAccess, action: string): void {
  if (!caller || hasAccess(caller.access, needed)) return;
  throw createError('forbidden', `To ${action} needs ${needed} access, and the caller has ${caller.access}.`);
}

/** Throws the error of a missing session unless the caller owns it, so that a stranger learns nothing. */
export function assertOwner(caller: ICaller | undefined, { sessionId, owner }: ISessionHeader): void {
  if (caller && caller.principal !== owner) throw loadFailureError(sessionId, { status: 'missing' });
}

/** Throws `forbidden` if the options would get round approval, and the caller is no admin. */
export function assertMayCreate(
  caller: ICaller | undefined,
  options: ICreateSessionOptions,
  app: ISessionSettings,
): void {
  const { cwd, permissionMode, permissions } = options;
  const appMode = app.permissionMode ?? DEFAULT_SETTINGS.permissionMode;

  assertCallerHas(caller, 'drive', 'create a session');
  if (options.agent) assertCallerHas(caller, 'admin', "create a subagent's session");
  if (cwd !== undefined) assertCallerHas(caller, 'admin', 'choose the working directory');
  if (permissions?.allow?.length) assertCallerHas(caller, 'admin', 'add allow rules');
  if (permissionMode && isLooserMode(permissionMode, appMode))
    assertCallerHas(caller, 'admin', `start in ${permissionMode} mode`);

  const limit = raisedLimit(options, { ...DEFAULT_SETTINGS, ...app });
  if (limit) assertCallerHas(caller, 'admin', `raise ${limit}`);
}
