import { createScriptedModel } from '@holdfast/interface/session/testing';
import { defineTool } from '@holdfast/interface/tool';
import { z } from 'zod';
import { createApp } from '../../dist/index.js';

const refund = defineTool({
  name: 'refund',
  description: 'Refund',
  input: z.object({}),
  effect: 'execute',
  run: () => 'Ok',
});
const app = createApp({ model: createScriptedModel([{ calls: [{ toolName: 'refund' }] }, 'Done']), tools: [refund] });
await app.recover();

const session = await app.session({ sessionId: 'order' });
if (process.argv[2] === 'answer') session.onPrompt(({ promptId }) => session.resolvePermission(promptId, 'allow'));
await session.send('Refund it');
