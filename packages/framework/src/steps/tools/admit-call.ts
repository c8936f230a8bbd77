import type { IOpenCall } from '@holdfast/interface/log';
import { copyJson } from '@holdfast/interface/log';
import type { ISubject, IToolCall } from '@holdfast/interface/session';
import {
  createError,
  isSameJson,
  jsonObjectSchema,
  messageOf,
  parseArgument,
  type TJsonObject,
} from '@holdfast/interface/session';
import type { ITool, IToolContext, TVerdict } from '@holdfast/interface/tool';
import { judgeCall } from '@holdfast/interface/tool';
import { z } from 'zod';
import { hooksOf } from '../../kernel/hooks.js';
import type { IWorkScope, TParts } from '../../kernel/session-runtime.js';
import type { ITurnWork } from '../../kernel/turn-work.js';
import { understandArguments } from './understand-arguments.js';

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
    return await tool.parse(copyJson(args));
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
): Promise<{ verdict: TVerdict; subjects?: readonly ISubject[]; userMayApprove: boolean }> {
  const { runtime, tool, context } = work;
  await runtime.refreshPolicy();
  const subjects = await tool.subjects?.(input, context);
  // A function that gives nothing has a fault, and must not be taken for one that asks for no approval.
  const said = typeof tool.approval === 'function' ? ((await tool.approval(input, context)) ?? null) : tool.approval;
  const approval = parseArgument(approvalSchema, said, `approval of tool "${tool.name}"`);
  assertSameFolder(work);

  const policy = runtime.policy();
  const withRule = (list: 'allow' | 'ask'): TVerdict =>
    judgeCall({ ...policy, [list]: [...policy[list], tool.name] }, tool, subjects);
  const verdict = approval ? withRule(approval === 'none' ? 'allow' : 'ask') : judgeCall(policy, tool, subjects);

  // What the app's own rules ask about is for staff, whatever the tool says.
  return { verdict, subjects, userMayApprove: approval === 'user' && withRule('allow').decision === 'allow' };
}

/** Puts a call's arguments through the `beforeTool` hooks. An approver's must pass as they are, since they chose them. */
export async function screen(
  runtime: TParts<'setup' | 'contextFor'>,
  scope: Partial<IWorkScope>,
  { input, ...named }: IToolCall,
  isEdited = false,
): Promise<{ args: TJsonObject } | { deny: string }> {
  let args = input;

  for (const callHook of hooksOf(runtime, 'beforeTool', scope)) {
    const change = await callHook((hook, context) => hook({ ...named, input: copyJson(args) }, context));
    if (change?.deny !== undefined) return { deny: change.deny };
    if (change?.input) args = parseArgument(jsonObjectSchema, change.input, 'arguments from a beforeTool hook');
  }
  return isEdited && !isSameJson(args, input)
    ? { deny: `a hook would change the arguments, which are fixed, to ${JSON.stringify(args)}` }
    : { args };
}

/** Puts a call through the `beforeTool` hooks, its schema and the permission rules, and asks a person if it must. */
export async function admitCall(work: ICallWork): Promise<TAdmission> {
  const { runtime, turnId, call, tool, context } = work;
  const named = { turnId, callId: call.callId, toolName: call.toolName };

  // What was approved or started is bound to its arguments, so hooks get no second say.
  const isNew = call.status === 'pending' || (call.status === 'approved' && call.isEdited);
  const given = call.status === 'pending' ? await understandArguments(tool, call.input) : call.input;
  // The provider runs its own call as it made it.
  const isFixed = call.isEdited || call.isProviders;
  if (call.isProviders && call.isEdited) return denied('the provider runs it, so its arguments cannot be changed.');

  const screened = isNew ? await screen(runtime, work, { ...named, input: given }, isFixed) : { args: given };
  if ('deny' in screened) return denied(screened.deny);

  const { args } = screened;
  const input = await parseInput(tool, args);
  const { verdict, subjects, userMayApprove } = await judge(work, input);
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
      userMayApprove: userMayApprove || undefined,
    },
  ]);
  return { type: 'asked' };
}
