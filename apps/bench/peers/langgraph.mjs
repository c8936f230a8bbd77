import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { BaseChatModel } from '@langchain/core/language_models/chat_models';
import { AIMessage, AIMessageChunk, HumanMessage, SystemMessage, ToolMessage } from '@langchain/core/messages';
import { ChatGenerationChunk } from '@langchain/core/outputs';
import { tool } from '@langchain/core/tools';
import { MessagesAnnotation, START, StateGraph } from '@langchain/langgraph';
import { ToolNode, toolsCondition } from '@langchain/langgraph/prebuilt';
import { SqliteSaver } from '@langchain/langgraph-checkpoint-sqlite';
import { z } from 'zod';

const KINDS = { human: 'user', ai: 'answer', tool: 'result' };

function entriesOf(message) {
  if (message.tool_calls?.length)
    return message.tool_calls.map(({ args }) => ({ kind: 'call', text: String(args.item) }));

  const kind = KINDS[message.type];
  return kind ? [{ kind, text: typeof message.content === 'string' ? message.content : message.text }] : [];
}

function* chunksOf({ call, deltas, inputTokens, outputTokens }, name) {
  if (call)
    yield { content: '', tool_call_chunks: [{ index: 0, id: call.id, name, args: JSON.stringify(call.input) }] };
  for (const content of deltas) yield { content };

  const usage = { input_tokens: inputTokens, output_tokens: outputTokens, total_tokens: inputTokens + outputTokens };
  yield { content: '', usage_metadata: usage };
}

class ScriptModel extends BaseChatModel {
  #script;

  constructor(script) {
    super({});
    this.#script = script;
  }

  _llmType() {
    return 'script';
  }

  async _generate() {
    throw new Error('The benchmark only streams.');
  }

  async *_streamResponseChunks(messages, _options, runManager) {
    for (const fields of chunksOf(this.#script.reply(messages, entriesOf), this.#script.tool.name)) {
      const chunk = new ChatGenerationChunk({ text: fields.content, message: new AIMessageChunk(fields) });
      yield chunk;
      await runManager?.handleLLMNewToken(chunk.text, undefined, undefined, undefined, undefined, { chunk });
    }
  }
}

function graphOf(script, checkpointer) {
  const model = new ScriptModel(script);
  const instructions = new SystemMessage(script.instructions);
  const lookup = tool((input) => script.runTool(input), { ...script.tool, schema: z.object({ item: z.number() }) });

  return new StateGraph(MessagesAnnotation)
    .addNode('agent', async ({ messages }) => ({ messages: [await model.invoke([instructions, ...messages])] }))
    .addNode('tools', new ToolNode([lookup]))
    .addEdge(START, 'agent')
    .addConditionalEdges('agent', toolsCondition)
    .addEdge('tools', 'agent')
    .compile({ checkpointer });
}

function messagesOf({ item, callId, question, result, answer }, name) {
  return [
    new HumanMessage(question),
    new AIMessage({ content: '', tool_calls: [{ id: callId, name, args: { item } }] }),
    new ToolMessage({ content: result, tool_call_id: callId, name }),
    new AIMessage(answer),
  ];
}

export async function start({ folder, script }) {
  const saver = SqliteSaver.fromConnString(join(folder, 'checkpoints.sqlite'));
  const graph = graphOf(script, saver);

  async function open(id) {
    async function send(question) {
      const config = { configurable: { thread_id: id }, streamMode: 'messages' };
      for await (const [message] of await graph.stream({ messages: [new HumanMessage(question)] }, config)) {
        if (message.type === 'ai' && message.content) script.hear(message.content);
      }
    }
    return { id, send };
  }

  async function seed([turns]) {
    const id = randomUUID();
    const messages = turns.flatMap((turn) => messagesOf(turn, script.tool.name));
    await graph.updateState({ configurable: { thread_id: id } }, { messages }, 'agent');
    return id;
  }

  return { create: () => open(randomUUID()), open, seed, close: async () => saver.db.close() };
}
