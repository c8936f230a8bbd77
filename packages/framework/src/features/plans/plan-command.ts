import type { ICommand, ICommandContext, ICommandResult } from '@holdfast/interface/command';
import { createTurnNotRunError } from '@holdfast/interface/host';
import type { IChoice } from '../commands/choices.js';
import { offer } from '../commands/choices.js';

const ANSWERS: readonly IChoice[] = [
  { text: 'approve', description: 'leave plan mode, and carry the plan out' },
  { text: 'revise', description: 'add what to change, and get another plan' },
];

async function showOrStart(context: ICommandContext): Promise<string> {
  const { session } = context;
  const proposed = session.getPlan();

  if (session.getPermissionMode() === 'plan' && proposed?.status === 'proposed')
    return `${proposed.text}\n\n${offer(context, 'plan', 'Answer with /plan and one of', ANSWERS)}`;

  await session.setPermissionMode('plan');
  return 'Plan mode is on. Say what you want, and the model will propose a plan without changing anything.';
}

async function planFor(input: string, { session, link, driverId }: ICommandContext): Promise<ICommandResult> {
  await session.setPermissionMode('plan');

  const turn = await link.call('submit', { input, driverId });
  if (turn.status === 'ended' && turn.outcome.status === 'not_run')
    throw createTurnNotRunError(turn.turnId, turn.outcome.reason);
  return { text: 'Plan mode is on. Use /plan to see the plan once it is proposed.', turnId: turn.turnId };
}

export const plan: ICommand = {
  name: 'plan',
  description: 'Start planning, or see and answer the plan',
  argumentHint: '[task | approve | revise ...]',
  complete: (_args, { session }) => (session.getPermissionMode() === 'plan' ? ANSWERS : []),

  async run(args, context): Promise<string | ICommandResult> {
    if (args === '') return showOrStart(context);

    const [, verb, feedback = ''] = /^(approve|revise)(?:\s+(.*))?$/is.exec(args) ?? [];
    if (verb === undefined) return planFor(args, context);

    const isApproval = verb.toLowerCase() === 'approve';
    const { link, driverId } = context;
    const { turnId } = await link.call(isApproval ? 'approvePlan' : 'revisePlan', { feedback, driverId });
    return { text: isApproval ? 'The plan is approved.' : 'The plan goes back for changes.', turnId };
  },
};
