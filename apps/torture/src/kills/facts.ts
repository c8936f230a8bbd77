import { z } from 'zod';

const session = { sessionId: z.string() };
const turn = { ...session, turnId: z.string() };
const call = { ...session, callId: z.string() };

/** What a process tells its witness. It is kept outside the store, and is what the store is checked against. */
export const factSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal(['began', 'finished']), activity: z.string() }),
  z.object({ type: z.literal(['created', 'deleting', 'deleted', 'locked']), ...session }),
  z.object({ type: z.literal('stored'), ...session, commitId: z.string() }),
  z.object({ type: z.literal('accepted'), ...turn, input: z.string(), fileHashes: z.array(z.string()) }),
  z.object({ type: z.literal('ended'), ...turn, outcome: z.string() }),
  z.object({ type: z.literal('allowing'), ...call }),
  z.object({ type: z.literal('answered'), ...call, answer: z.string() }),
  z.object({ type: z.literal('ran'), turnId: z.string(), callId: z.string(), toolName: z.string() }),
  z.object({ type: z.literal('problem'), message: z.string() }),
]);

/** What a process tells its witness. */
export type TFact = z.infer<typeof factSchema>;

/** Records a fact before it returns, so that no kill can take it back. */
export type TWitness = (fact: TFact) => void;

/** Does some work, and tells the witness when it begins and finishes. */
export async function during<TResult>(
  tell: TWitness,
  activity: string,
  work: () => Promise<TResult>,
): Promise<TResult> {
  tell({ type: 'began', activity });
  try {
    return await work();
  } finally {
    tell({ type: 'finished', activity });
  }
}

/** The activities that had begun and not finished. */
export function activitiesUnderWay(facts: readonly TFact[]): string[] {
  const open = new Map<string, number>();

  for (const fact of facts) {
    if ('activity' in fact) open.set(fact.activity, (open.get(fact.activity) ?? 0) + (fact.type === 'began' ? 1 : -1));
  }

  return [...open].flatMap(([activity, count]) => (count > 0 ? [activity] : []));
}
