import type { SessionConfigOption, SessionModeState } from '@agentclientprotocol/sdk';
import { THINKING_LEVELS } from '@holdfast/interface/model';
import {
  type IInteractiveSession,
  PERMISSION_MODES,
  parseArgument,
  type TPermissionMode,
} from '@holdfast/interface/session';
import { z } from 'zod';

const MODES: Record<TPermissionMode, { name: string; description: string }> = {
  plan: { name: 'Plan', description: 'Looks around and proposes a plan, and changes nothing' },
  default: { name: 'Ask', description: 'Asks before it changes a file or runs a command' },
  acceptEdits: { name: 'Accept edits', description: 'Changes files, and asks before it runs a command' },
  bypassPermissions: { name: 'Bypass permissions', description: 'Does anything that no rule stops' },
};

/** Stands for a thinking level that was never set. A session cannot go back to it. */
const PROVIDER_DEFAULT = 'default';

/** The permission modes, for editors that do not read config options. */
export function modesOf(session: IInteractiveSession): SessionModeState {
  const availableModes = PERMISSION_MODES.map((id) => ({ id, ...MODES[id] }));
  return { currentModeId: session.getPermissionMode(), availableModes };
}

function select(id: string, name: string, currentValue: string, values: readonly string[]): SessionConfigOption {
  const options = [...new Set([...values, currentValue])].map((value) => ({ value, name: value }));
  return { type: 'select', id, category: id, name, currentValue, options };
}

/** The mode, the model and, for a model that thinks, the thinking level. */
export function configOptionsOf(session: IInteractiveSession): SessionConfigOption[] {
  const { permissionMode, model, thinkingLevel = PROVIDER_DEFAULT } = session.getState();
  const modes = PERMISSION_MODES.map((value) => ({ value, ...MODES[value] }));
  const modelIds = session.listModels().map(({ id }) => id);

  return [
    { type: 'select', id: 'mode', category: 'mode', name: 'Mode', currentValue: permissionMode, options: modes },
    ...(model ? [select('model', 'Model', model.id, modelIds)] : []),
    ...(model?.canThink ? [select('thought_level', 'Thinking', thinkingLevel, THINKING_LEVELS)] : []),
  ];
}

/** Changes one option, and gives them all as they then are. */
export async function setConfigOption(
  session: IInteractiveSession,
  configId: string,
  value: unknown,
): Promise<SessionConfigOption[]> {
  const id = parseArgument(z.enum(['mode', 'model', 'thought_level']), configId, 'option');

  if (id === 'mode') await session.setPermissionMode(parseArgument(z.enum(PERMISSION_MODES), value, 'mode'));
  else if (id === 'model') await session.setModel(parseArgument(z.string(), value, 'model'));
  else if (value !== (session.getThinkingLevel() ?? PROVIDER_DEFAULT))
    await session.setThinkingLevel(parseArgument(z.enum(THINKING_LEVELS), value, 'thinking level'));

  return configOptionsOf(session);
}
