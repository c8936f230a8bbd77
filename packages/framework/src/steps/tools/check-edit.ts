import { originOf } from '@holdfast/interface/log';
import type { IPermissionRequestEvent, TJsonObject } from '@holdfast/interface/session';
import { createError } from '@holdfast/interface/session';
import type { ITool } from '@holdfast/interface/tool';
import { judgeCall } from '@holdfast/interface/tool';
import type { ICause } from '../../kernel/senders.js';
import type { ISessionRuntime } from '../../kernel/session-runtime.js';
import type { Toolkit } from '../../kernel/toolkit.js';
import { parseInput, screen } from './admit-call.js';

/**
 * Throws unless an approver's arguments fit the tool and no hook or rule stands against them, so that the prompt can stay open. The call
 * is checked in full when it runs. A subagent's call is judged only there, since its context is in that session.
 */
export function checkEdit(runtime: ISessionRuntime, prompt: IPermissionRequestEvent, args: TJsonObject): Promise<void> {
  const { head } = runtime.journal;
  const { turnId, callId, toolName, from } = prompt;
  const taskId = from?.taskId;
  const origin = originOf(
    head,
    taskId ?? turnId,
    (from ? head.ledger.tasks.find((task) => task.taskId === taskId) : head.ledger.turn) ?? {},
  );
  const sender = runtime.senders.of(origin);

  async function check(scope: ICause, toolkit: Toolkit): Promise<void> {
    const agentTools = toolkit.agents.flatMap((agent) => (agent.name === from?.agent ? (agent.tools ?? []) : []));
    const found = toolkit.findTool(toolName);
    const tool =
      agentTools.find((each): each is ITool => typeof each !== 'string' && each.name === toolName) ?? found?.value;
    if (!tool) throw createError('wrong_state', `The session no longer has the tool "${toolName}". Deny the call.`);

    const input = await parseInput(tool, args);
    if (from || !found) return;

    const screened = await screen(runtime, { ...scope, toolkit }, { turnId, callId, toolName, input: args }, true);
    if ('deny' in screened)
      throw createError('forbidden', `The call cannot run with these arguments: ${screened.deny}.`);

    const context = {
      ...runtime.contextFor(found.extension, { ...scope, toolkit }),
      turnId,
      callId,
      update: () => undefined,
    };
    const verdict = judgeCall(runtime.policy(), tool, await tool.subjects?.(input, context));
    if (verdict.decision === 'deny')
      throw createError('forbidden', `The call cannot run with these arguments: ${verdict.reason}.`);
  }

  return runtime.setup.withCodeOf(sender, (toolkit) =>
    runtime.credentials.run({ origin, sender }, (scope) => check(scope, toolkit)),
  );
}
