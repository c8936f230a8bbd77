import type { IOpenCall } from '@holdfast/interface/log';
import {
  createError,
  isSameJson,
  jsonObjectSchema,
  messageOf,
  parseArgument,
  type TJsonObject,
} from '@holdfast/interface/session';
import type { ITool, IToolContext } from '@holdfast/interface/tool';
import { judgeCall } from '@holdfast/interface/tool';
import { hooksOf } from '../../kernel/hooks.js';
import type { ITurnWork } from '../../kernel/turn-work.js';

/** The work on one call. */
export interface ICallWork extends ITurnWork {
  call: IOpenCall;
  tool: ITool;
  context: IToolContext;
}

/** Whether a call may run. `args` are its arguments as JSON, and `input` is what the tool made of them. */
export type TAdmission =
  { type: 'allowed'; args: TJsonObject; input: unknown } | { type: 'denied'; note: string } | { type: 'asked' };

/** Validates a call's arguments, with an error that the model can act on. */
export async function parseInput(tool: ITool, args: TJsonObject): Promise<unknown> {
  try {
    return await tool.parse(structuredClone(args));
  } catch (cause) {
    throw createError('invalid_argument', `Invalid arguments for ${tool.name}: ${messageOf(cause)}`, { cause });
  }
}

function denied(reason: string): TAdmission {
  return { type: 'denied', note: `This call was denied and did not run: ${reason}` };
}

/** A call works in the folder where its checks began, so the rules of another must not judge it. */
function assertSameFolder({ runtime, context }: ICallWork): void {
  if (runtime.journal.head.info.cwd === context.cwd) return;
  throw createError('wrong_state', 'This call did not run, because the session has just moved to another folder.');
}

/** Puts a call through the `beforeTool` hooks, its schema and the permission rules, and asks a person if it must. */
export async function admitCall(work: ICallWork): Promise<TAdmission> {
  const { runtime, turnId, call, tool, context } = work;
  const named = { turnId, callId: call.callId, toolName: call.toolName };
  let args = call.input;

  // What was approved or started is bound to its arguments, so hooks get no second say.
  for (const callHook of call.status === 'pending' ? hooksOf(runtime, 'beforeTool', work) : []) {
    const change = await callHook((hook, hookContext) => hook({ ...named, input: structuredClone(args) }, hookContext));
    if (change?.deny !== undefined) return denied(change.deny);
    if (change?.input) args = parseArgument(jsonObjectSchema, change.input, 'arguments from a beforeTool hook');
  }

  const input = await parseInput(tool, args);
  await runtime.refreshPolicy();
  const subjects = await tool.subjects?.(input, context);
  assertSameFolder(work);

  const verdict = judgeCall(runtime.policy(), tool, subjects);
  if (verdict.decision === 'deny') return denied(`${verdict.reason}.`);

  const isApproved =
    call.status === 'running' || (call.status === 'approved' && isSameJson(call.subjects, subjects ?? []));
  if (verdict.decision === 'allow' || isApproved) return { type: 'allowed', args, input };

  work.stage([
    {
      type: 'permission_request',
      ...named,
      promptId: runtime.environment.createId(),
      effect: tool.effect,
      input: args,
      subjects: [...(subjects ?? [])],
      preview: await tool.preview?.(input, context),
      grants: verdict.grants,
    },
  ]);
  return { type: 'asked' };
}
