import type { IOpenCall } from '@holdfast/interface/log';
import type { ISubject } from '@holdfast/interface/session';
import {
  createError,
  isSameJson,
  jsonObjectSchema,
  messageOf,
  parseArgument,
  type TJsonObject,
} from '@holdfast/interface/session';
import type { ITool, IToolContext, TApproval, TVerdict } from '@holdfast/interface/tool';
import { judgeCall } from '@holdfast/interface/tool';
import { z } from 'zod';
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

const approvalSchema = z.enum(['none', 'user', 'staff']).optional();

/** Judges a call by the rules, with what its tool says of approval as one more rule. */
async function judge(
  work: ICallWork,
  input: unknown,
): Promise<{ verdict: TVerdict; subjects?: readonly ISubject[]; approval?: TApproval }> {
  const { runtime, tool, context } = work;
  await runtime.refreshPolicy();
  const subjects = await tool.subjects?.(input, context);
  // A function that gives nothing has a fault, and must not be taken for one that asks for no approval.
  const said = typeof tool.approval === 'function' ? ((await tool.approval(input, context)) ?? null) : tool.approval;
  const approval = parseArgument(approvalSchema, said, `approval of tool "${tool.name}"`);
  assertSameFolder(work);

  const policy = runtime.policy();
  const list = approval === 'none' ? 'allow' : 'ask';
  const verdict = judgeCall(approval ? { ...policy, [list]: [...policy[list], tool.name] } : policy, tool, subjects);
  return { verdict, subjects, approval };
}

/** Puts a call's arguments through the `beforeTool` hooks. They may refuse an approver's arguments, but not rewrite them. */
async function screen(work: ICallWork): Promise<{ args: TJsonObject } | { deny: string }> {
  const { runtime, turnId, call } = work;
  const named = { turnId, callId: call.callId, toolName: call.toolName };
  let args = call.input;

  // What was approved or started is bound to its arguments, so hooks get no second say.
  const isNew = call.status === 'pending' || (call.status === 'approved' && call.isEdited);
  for (const callHook of isNew ? hooksOf(runtime, 'beforeTool', work) : []) {
    const change = await callHook((hook, context) => hook({ ...named, input: structuredClone(args) }, context));
    if (change?.deny !== undefined) return { deny: change.deny };
    if (change?.input && !call.isEdited)
      args = parseArgument(jsonObjectSchema, change.input, 'arguments from a beforeTool hook');
  }
  return { args };
}

/** Puts a call through the `beforeTool` hooks, its schema and the permission rules, and asks a person if it must. */
export async function admitCall(work: ICallWork): Promise<TAdmission> {
  const { runtime, turnId, call, tool, context } = work;
  const named = { turnId, callId: call.callId, toolName: call.toolName };

  const screened = await screen(work);
  if ('deny' in screened) return denied(screened.deny);

  const { args } = screened;
  const input = await parseInput(tool, args);
  const { verdict, subjects, approval } = await judge(work, input);
  if (verdict.decision === 'deny') return denied(`${verdict.reason}.`);

  const isApproved =
    call.status === 'running' ||
    (call.status === 'approved' && (call.isEdited || isSameJson(call.subjects, subjects ?? [])));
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
      userMayApprove: approval === 'user' || undefined,
    },
  ]);
  return { type: 'asked' };
}
