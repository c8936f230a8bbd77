import { createError, defineValue, type ISessionContext } from '@holdfast/interface/session';
import { z } from 'zod';

const MAX_UNATTENDED_AGENTS = 32;

const unattendedCount = defineValue({
  name: 'background-work-unattended',
  schema: z.int(),
  default: 0,
  scope: 'ledger',
});

/** A loop's turns do not count, because the loop was approved and has limits of its own. */
function isUnattended(context: ISessionContext): boolean {
  const { turn, tasks } = context.getState();
  const isOfLoop = tasks.some((task) => task.kind === 'scheduled' && task.lastTurnId === turn?.turnId);
  return turn?.source === 'agent-wakeup' && !isOfLoop;
}

/** Counts an agent that the model starts in the background. Its end wakes the model, which could start another for ever. */
export async function countBackgroundAgent(context: ISessionContext): Promise<void> {
  const before = context.getValue(unattendedCount);
  const count = isUnattended(context) ? before + 1 : 0;

  if (count > MAX_UNATTENDED_AGENTS) {
    throw createError(
      'limit_reached',
      `${MAX_UNATTENDED_AGENTS} agents have been started in the background with no word from a person. Stop here.`,
    );
  }
  if (count !== before) await context.setValue(unattendedCount, count);
}
