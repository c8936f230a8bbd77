import { assertCallerHas } from '@holdfast/interface/host';
import { DEFAULT_SETTINGS, isLooserMode, raisedLimit } from '@holdfast/interface/internal';
import type { ICaller, ICreateSessionOptions, ISessionSettings } from '@holdfast/interface/session';

/** Throws `forbidden` if the options would get round approval, and the caller is no admin. */
export function assertMayCreate(
  caller: ICaller | undefined,
  options: ICreateSessionOptions,
  app: ISessionSettings,
): void {
  const { cwd, permissionMode, permissions } = options;
  const appMode = app.permissionMode ?? DEFAULT_SETTINGS.permissionMode;

  if (caller?.access !== 'chat') assertCallerHas(caller, 'drive', 'create a session');
  if (options.agent) assertCallerHas(caller, 'admin', "create a subagent's session");
  if (cwd !== undefined) assertCallerHas(caller, 'admin', 'choose the working directory');
  if (permissions?.allow?.length) assertCallerHas(caller, 'admin', 'add allow rules');
  if (permissionMode && isLooserMode(permissionMode, appMode))
    assertCallerHas(caller, 'admin', `start in ${permissionMode} mode`);

  const limit = raisedLimit(options, { ...DEFAULT_SETTINGS, ...app });
  if (limit) assertCallerHas(caller, 'admin', `raise ${limit}`);
}
