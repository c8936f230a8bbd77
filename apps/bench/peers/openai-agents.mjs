import { Agent, MemorySession, Runner, setTraceProcessors, tool } from '@openai/agents';
import { z } from 'zod';

function entriesOf(item) {
  if (item.type === 'function_call') return [{ kind: 'call', text: String(JSON.parse(item.arguments).item) }];
  if (item.type === 'function_call_result') return [{ kind: 'result', text: item.output.text }];

  const kind = item.role === 'user' ? 'user' : 'answer';
  if (typeof item.content === 'string') return [{ kind, text: item.content }];
  return item.content.map(({ text }) => ({ kind, text }));
}

function outputOf({ call, deltas }, name) {
  const status = 'completed';
  if (call) return { type: 'function_call', callId: call.id, name, arguments: JSON.stringify(call.input), status };
  return { type: 'message', role: 'assistant', status, content: [{ type: 'output_text', text: deltas.join('') }] };
}

function modelOf(script) {
  let responseCount = 0;

  return {
    getResponse: () => Promise.reject(new Error('The benchmark only streams.')),
    async *getStreamedResponse({ input }) {
      const reply = script.reply(input, entriesOf);
      const { inputTokens, outputTokens } = reply;

      yield { type: 'response_started' };
      for (const delta of reply.deltas) yield { type: 'output_text_delta', delta };

      const usage = { inputTokens, outputTokens, totalTokens: inputTokens + outputTokens };
      const output = [outputOf(reply, script.tool.name)];
      yield { type: 'response_done', response: { id: `response_${++responseCount}`, usage, output } };
    },
  };
}

export async function start({ script }) {
  setTraceProcessors([]);

  const lookup = tool({
    ...script.tool,
    parameters: z.object({ item: z.number() }),
    execute: (input) => script.runTool(input),
  });
  const agent = new Agent({
    name: 'bench',
    instructions: script.instructions,
    model: modelOf(script),
    tools: [lookup],
  });
  const runner = new Runner({ tracingDisabled: true });

  async function create() {
    const session = new MemorySession();

    async function send(question) {
      const result = await runner.run(agent, question, { session, stream: true });
      for await (const { type, data } of result) {
        if (type === 'raw_model_stream_event' && data.type === 'output_text_delta') script.hear(data.delta);
      }
      await result.completed;
    }
    return { id: await session.getSessionId(), send };
  }

  return { create, close: async () => undefined };
}
