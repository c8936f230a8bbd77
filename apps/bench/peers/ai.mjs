import { randomUUID } from 'node:crypto';
import { ToolLoopAgent, tool } from 'ai';
import { z } from 'zod';

export async function start({ script, aiSdkModel }) {
  const { name, description } = script.tool;
  const lookup = tool({
    description,
    inputSchema: z.object({ item: z.number() }),
    execute: (input) => script.runTool(input),
  });
  const agent = new ToolLoopAgent({ model: aiSdkModel, instructions: script.instructions, tools: { [name]: lookup } });

  async function create() {
    const messages = [];

    async function send(question) {
      messages.push({ role: 'user', content: question });

      const result = await agent.stream({ messages });
      for await (const text of result.textStream) script.hear(text);
      messages.push(...(await result.responseMessages));
    }
    return { id: randomUUID(), send };
  }

  return { create, close: async () => undefined };
}
