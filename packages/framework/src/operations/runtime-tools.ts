import { activeToolsOf } from '@holdfast/interface/internal';
import { READS } from '@holdfast/interface/log';
import { createError, type IToolInfo, OWNER_DRIVER_ID } from '@holdfast/interface/session';
import { assertHasCode, dropIfFull } from '../kernel/preconditions.js';
import type { TChange } from './operation.js';
import { queueTurn } from './queue-turn.js';

/** Throws `invalid_argument` unless each name is that of one of the tools. */
function assertTools(tools: readonly IToolInfo[], names: readonly string[]): void {
  const known = tools.map((tool) => tool.name);
  const unknown = names.find((name) => !known.includes(name));
  if (unknown === undefined) return;

  throw createError('invalid_argument', `There is no tool "${unknown}". The tools are: ${known.join(', ') || 'none'}.`);
}

export const setActiveTools: TChange<'setActiveTools'> = ({ toolNames }, scope) => {
  assertTools(READS.listRuntimeTools(scope.state), toolNames ?? []);
  return scope.commit([{ type: 'settings_change', settings: { activeTools: toolNames } }], null);
};

export const invokeRuntimeTool: TChange<'invokeRuntimeTool'> = async (args, scope) => {
  const { toolName, arguments: input = {}, driverId = OWNER_DRIVER_ID } = args;
  const { createId } = scope.runtime.environment;
  assertHasCode(scope.runtime);

  // The log lists the tools of the code that is set up. Another sender's are looked for when its turn runs.
  if (scope.runtime.setup.runsWith(scope.sender.code)) assertTools(activeToolsOf(scope.state), [toolName]);

  const turnId = createId();
  const turn = {
    turnId,
    input: '',
    source: 'user' as const,
    driverId,
    directCall: { callId: createId(), toolName, input },
  };
  return dropIfFull(scope.state, turnId) ?? scope.commit([queueTurn(scope, turn)], { status: 'queued', turnId });
};
