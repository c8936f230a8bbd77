import { PLAN_VALUE } from '@holdfast/interface/log';
import type { IExtension } from '@holdfast/interface/session';
import { defineTool } from '@holdfast/interface/tool';
import { z } from 'zod';
import { approvePlan, revisePlan } from './answer-plan.js';
import { plan } from './plan-command.js';

const proposePlan = defineTool({
  name: 'propose_plan',
  description:
    'This session is in plan mode: tools that only inspect work, and any that would change something is denied. ' +
    'Explore until you know what must be done, then call this with your plan. The user will approve it or ask for changes.',
  input: z.object({ plan: z.string().trim().min(1).describe('The whole plan, in Markdown') }),
  effect: 'inspect',
  replay: 'safe',
  modes: ['plan'],

  async run({ plan: text }, context): Promise<string> {
    await context.setValue(PLAN_VALUE, { text, status: 'proposed' });
    return 'The plan is stored, and the user can see it. End your reply now, and wait for their decision.';
  },
});

/** Lets the model propose a plan while the session is in plan mode, and a person answer it. Every session has it. */
export const planning: IExtension = {
  name: 'holdfast-plans',
  tools: [proposePlan],
  commands: [plan],
  values: [PLAN_VALUE],
  operations: { approvePlan, revisePlan },
};
