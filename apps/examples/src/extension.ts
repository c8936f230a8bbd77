// An extension that allows each session two refunds. It has a stored value, a hook and a slash command.
import { createApp } from '@holdfast/framework';
import { defineValue, type IExtension } from '@holdfast/interface/session';
import { createScriptedModel } from '@holdfast/interface/session/testing';
import { defineTool } from '@holdfast/interface/tool';
import { z } from 'zod';

// One extension serves many sessions, so its state goes in a value. A rewind never takes a `ledger` value back.
const refundCalls = defineValue({ name: 'refund-calls', schema: z.array(z.string()), default: [], scope: 'ledger' });

function limitRefunds(limit: number): IExtension {
  return {
    name: 'refund-limit',
    instructions: `You may make at most ${limit} refunds.`,
    values: [refundCalls],

    hooks: {
      // A hook may run again after a crash, so this one keeps the ids of the calls, and not a count.
      async beforeTool({ toolName, callId }, context): Promise<{ deny: string } | undefined> {
        const counted = context.getValue(refundCalls);
        if (toolName !== 'refund' || counted.includes(callId)) return;
        if (counted.length >= limit) return { deny: `The limit is ${limit} refunds.` };

        await context.setValue(refundCalls, [...counted, callId]);
      },
    },

    commands: [
      {
        name: 'refunds',
        description: 'Show how many refunds are used',
        run: (_args, context) => `${context.getValue(refundCalls).length} of ${limit} refunds are used.`,
      },
    ],
  };
}

const refund = defineTool({
  name: 'refund',
  description: 'Refund an order in full',
  input: z.object({ orderId: z.string() }),
  effect: 'execute',
  run: ({ orderId }) => `Refunded order ${orderId}.`,
});

// This stands in for a real model, which asks for one refund too many.
const calls = ['1009', '1010', '1011'].map((orderId) => ({ toolName: 'refund', input: { orderId } }));
const model = createScriptedModel([{ calls }, 'I refunded two of the three.']);

const app = createApp({ model, tools: [refund], extensions: [limitRefunds(2)], permissions: { allow: ['refund'] } });
const session = await app.session();

session.on('tool_end', ({ status, text }) => console.log(`${status}: ${text}`));
await session.send('Refund orders 1009, 1010 and 1011');
console.log((await session.executeCommand('/refunds')).text);

await app.close();
