// An agent inside your own program. Its tool needs approval, and the request for it outlives a restart.
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createApp, type IApp } from '@holdfast/framework';
import { createScriptedModel } from '@holdfast/interface/session/testing';
import { defineTool } from '@holdfast/interface/tool';
import { NodeSessionStore } from '@holdfast/store-file';
import { z } from 'zod';

const refund = defineTool({
  name: 'refund',
  description: 'Refund an order in full',
  input: z.object({ orderId: z.string() }),
  effect: 'execute', // A tool that only inspects would run without asking.

  run({ orderId }) {
    console.log(`Refunding order ${orderId}`);
    return 'Refunded.'; // The model reads this.
  },
});

// This stands in for a real model: it calls the tool, and then replies.
const model = createScriptedModel([
  { calls: [{ toolName: 'refund', input: { orderId: '1009' } }] },
  'Order 1009 has been refunded.',
]);

const folder = await mkdtemp(join(tmpdir(), 'holdfast-example-'));

function start(): IApp {
  return createApp({ model, tools: [refund], store: new NodeSessionStore(folder) });
}

async function askAndStop(): Promise<void> {
  const app = start();
  const session = await app.session({ sessionId: 'ticket-42' });

  // `submit` resolves once the turn is stored. With an id of your own, you can find the turn again.
  await session.submit('Refund order 1009', { turnId: 'refund-1009' });
  await new Promise((resolve) => session.onPrompt(resolve));

  console.log('The turn waits for approval. Stopping the app.');
  await app.close();
}

async function restartAndApprove(): Promise<void> {
  const app = start();
  const session = await app.session({ sessionId: 'ticket-42' });

  // `onPrompt` gets the prompts that are already open, as well as new ones.
  session.onPrompt(async (prompt) => {
    if (prompt.type !== 'permission_request') return;

    console.log(`Approving ${prompt.toolName} ${JSON.stringify(prompt.input)}`);
    await session.resolvePermission(prompt.promptId, 'allow');
  });

  const turn = await session.getTurn('refund-1009');
  console.log((await turn.completed).response);
  await app.close();
}

await askAndStop();
await restartAndApprove();
await rm(folder, { recursive: true });
