import { clientAnswerSchema, settlePrompt } from '@holdfast/interface/internal';
import type { ISessionState } from '@holdfast/interface/log';
import { createError, type IQuestion, OWNER_DRIVER_ID, parseArgument, type TPrompt } from '@holdfast/interface/session';
import { z } from 'zod';
import { untilAborted } from '../kernel/bounded-wait.js';
import { assertHasCode } from '../kernel/preconditions.js';
import { storedValidator } from '../kernel/stored-validator.js';
import { checkEdit } from '../steps/tools/check-edit.js';
import type { TChange } from './operation.js';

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
function answerSchemaOf({ options, multiple, allowOther, schema, clientCall }: IQuestion): z.ZodType {
  if (clientCall) return clientAnswerSchema;
  if (schema) return storedValidator(schema, "question's schema");

  const one = options && !allowOther ? z.enum(options) : z.string();
  return multiple ? z.array(one) : one;
}

export const resolvePermission: TChange<'resolvePermission'> = async (args, scope) => {
  const { promptId, answer, reason, input, grants, driverId = OWNER_DRIVER_ID } = args;

  // A parent has checked what it relays, and its own prompt has closed, so a refusal here would leave the call waiting.
  if (input && !scope.caller?.isSession) {
    const asked = findPrompt(scope.state, promptId, 'permission_request');
    assertHasCode(scope.runtime);
    scope.stepAside();
    await untilAborted(checkEdit(scope.runtime, asked, input), scope.runtime.phase.signal);
  }

  const prompt = findPrompt(scope.state, promptId, 'permission_request');

  const resolution = { status: 'decided', answer, reason, input, grants } as const;
  return scope.commit(settlePrompt(scope.state, prompt, resolution, driverId), null);
};

export const resolveAsk: TChange<'resolveAsk'> = async (args, scope) => {
  const { promptId, answer, isDeclined, driverId = OWNER_DRIVER_ID } = args;
  const prompt = findPrompt(scope.state, promptId, 'ask_request');
  if (answer !== null) parseArgument(answerSchemaOf(prompt), answer, 'answer');

  return scope.commit(settlePrompt(scope.state, prompt, { status: 'answered', answer, isDeclined }, driverId), null);
};
