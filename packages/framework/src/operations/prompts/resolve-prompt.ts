import {
  callResult,
  createError,
  type IQuestion,
  type ISessionState,
  OWNER_DRIVER_ID,
  parseArgument,
  type TEntryDraft,
  type TPrompt,
} from '@holdfast/interface/session';
import { z } from 'zod';
import type { TChange } from '../operation.js';

const RESOLVED_WITH = { permission_request: 'resolvePermission', ask_request: 'resolveAsk' };

function findPrompt<TType extends TPrompt['type']>(
  state: ISessionState,
  promptId: string,
  type: TType,
): Extract<TPrompt, { type: TType }> {
  const prompt = state.ledger.prompts.find((candidate) => candidate.promptId === promptId);
  if (!prompt) {
    throw createError(
      'prompt_settled',
      `Prompt "${promptId}" is not open: it was answered or closed, or never existed.`,
    );
  }

  const isWanted = (candidate: TPrompt): candidate is Extract<TPrompt, { type: TType }> => candidate.type === type;
  if (isWanted(prompt)) return prompt;
  throw createError('invalid_argument', `Prompt "${promptId}" is answered with ${RESOLVED_WITH[prompt.type]}.`);
}

/** The schema of a question's answers. */
function answerSchemaOf({ options, multiple, allowOther, schema }: IQuestion): z.ZodType {
  if (schema) return z.fromJSONSchema(schema);

  const one = options && !allowOther ? z.enum(options) : z.string();
  return multiple ? z.array(one) : one;
}

export const resolvePermission: TChange<'resolvePermission'> = (args, scope) => {
  const { promptId, answer, reason, driverId = OWNER_DRIVER_ID } = args;
  const { grants, turn } = scope.state.ledger;
  const { turnId, callId, grants: offered } = findPrompt(scope.state, promptId, 'permission_request');

  const resolution = { status: 'decided' as const, answer, reason };
  const drafts: TEntryDraft[] = [{ type: 'prompt_resolved', promptId, turnId, callId, resolution, driverId }];

  if (answer === 'allow-session' && offered.length > 0) {
    drafts.push({ type: 'grants_change', grants: [...new Set([...grants, ...offered])] });
  }

  const call = turn?.calls.find((candidate) => candidate.callId === callId);
  if (answer === 'deny' && call) {
    const content = `This call was denied and did not run.${reason ? ` The reason given: ${reason}` : ''}`;
    drafts.push(callResult(turnId, call, { status: 'denied', content }));
  }

  return scope.commit(drafts, null);
};

export const resolveAsk: TChange<'resolveAsk'> = async ({ promptId, answer, driverId = OWNER_DRIVER_ID }, scope) => {
  const prompt = findPrompt(scope.state, promptId, 'ask_request');
  if (answer !== null) parseArgument(answerSchemaOf(prompt), answer, 'answer');

  const { turnId, callId } = prompt;
  const resolution = { status: 'answered' as const, answer };
  const drafts: TEntryDraft[] = [{ type: 'prompt_resolved', promptId, turnId, callId, resolution, driverId }];

  const { turn } = scope.state.ledger;
  const call = turn?.calls.find((candidate) => candidate.callId === callId);
  if (turn && call && !prompt.isInline) {
    const { toolName } = call;
    drafts.push({
      type: 'tool_answered',
      turnId: turn.turnId,
      callId: call.callId,
      toolName,
      result: { type: 'ask', answer },
    });
  }

  await scope.commit(drafts, null);
  scope.runtime.inlineAsks.get(promptId)?.(answer);
  return null;
};
