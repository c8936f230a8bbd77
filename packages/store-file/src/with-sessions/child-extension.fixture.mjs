// An extension written as a stranger would write it, on public exports only.
import { openOrCreate } from '@holdfast/interface/session';
import { defineTool, suspend } from '@holdfast/interface/tool';
import { z } from 'zod';

const delegate = defineTool({
  name: 'delegate',
  description: 'Hand a task to a child session and wait for its answer',
  input: z.object({ task: z.string() }),
  effect: 'inspect',
  replay: 'safe',

  async run({ task }, { host, sessionId, callId }) {
    const child = await openOrCreate(host, { sessionId: `child-${callId}`, parentSessionId: sessionId });
    await child.close();
    return suspend({ type: 'turn', sessionId: child.sessionId, input: task });
  },

  resume: (_input, { outcome }) => outcome.response ?? `The child failed: ${JSON.stringify(outcome)}`,
});

export const children = { name: 'children', tools: [delegate] };
