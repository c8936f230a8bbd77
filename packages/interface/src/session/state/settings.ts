import type { IModelInfo } from '../../model/model.js';
import { DEFAULT_SETTINGS, type IEffectiveSettings, type IPermissionRules, type IToolInfo } from '../log/settings.js';
import type { IPolicy } from '../permissions/judge.js';
import type { ISessionState } from './state.js';

/** The settings in force: the session's own, then the app's, then the defaults. */
export function settingsOf({ ledger }: ISessionState): IEffectiveSettings {
  return { ...DEFAULT_SETTINGS, ...ledger.setup.defaults, ...ledger.settings };
}

/** The model that the next request goes to. */
export function activeModelOf({ ledger }: ISessionState): IModelInfo | undefined {
  return ledger.setup.models[0];
}

/** The tools that the model may call. */
export function activeToolsOf({ ledger }: ISessionState): IToolInfo[] {
  return ledger.setup.tools;
}

/** The mode, rules and grants in force. */
export function policyOf(state: ISessionState): IPolicy {
  const { setup, settings, grants } = state.ledger;
  const rules = (kind: keyof IPermissionRules): string[] => [
    ...(setup.defaults.permissions?.[kind] ?? []),
    ...(settings.permissions?.[kind] ?? []),
  ];

  return {
    mode: settingsOf(state).permissionMode,
    deny: rules('deny'),
    ask: rules('ask'),
    allow: [...rules('allow'), ...grants],
    cwd: state.info.cwd,
  };
}
