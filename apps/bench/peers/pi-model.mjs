// The script as a pi-ai model, for pi and pi-durable.
import { createAssistantMessageEventStream } from '@earendil-works/pi-ai/utils/event-stream';

export const PROVIDER = 'bench';
export const MODEL_ID = 'script';
export const PARAMETERS = { type: 'object', properties: { item: { type: 'number' } }, required: ['item'] };

const NO_COST = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };
const KINDS = { user: 'user', assistant: 'answer', toolResult: 'result' };

export function modelOf(contextWindow) {
  return {
    id: MODEL_ID,
    name: MODEL_ID,
    api: PROVIDER,
    provider: PROVIDER,
    baseUrl: 'http://bench.invalid',
    reasoning: false,
    input: ['text'],
    cost: NO_COST,
    contextWindow,
    maxTokens: 16_384,
  };
}

export function entriesOf({ role, content }) {
  const kind = KINDS[role];
  if (!kind) return [];
  if (typeof content === 'string') return [{ kind, text: content }];

  return content.map((part) =>
    part.type === 'toolCall' ? { kind: 'call', text: String(part.arguments.item) } : { kind, text: part.text },
  );
}

function assistantMessage(content, stopReason, input, output) {
  const usage = {
    input,
    output,
    cacheRead: 0,
    cacheWrite: 0,
    totalTokens: input + output,
    cost: { ...NO_COST, total: 0 },
  };
  const source = { api: PROVIDER, provider: PROVIDER, model: MODEL_ID };
  return { role: 'assistant', content, ...source, usage, stopReason, timestamp: Date.now() };
}

export function userMessage(text) {
  return { role: 'user', content: [{ type: 'text', text }], timestamp: Date.now() };
}

/** The four messages that running a turn would store. */
export function messagesOf({ item, callId, question, result, answer }, toolName) {
  const content = [{ type: 'text', text: result }];

  return [
    userMessage(question),
    assistantMessage([{ type: 'toolCall', id: callId, name: toolName, arguments: { item } }], 'toolUse', 1000, 10),
    { role: 'toolResult', toolCallId: callId, toolName, content, isError: false, timestamp: Date.now() },
    assistantMessage([{ type: 'text', text: answer }], 'stop', 1000, 50),
  ];
}

function pushCall(stream, partial, toolCall) {
  partial.content.push(toolCall);
  stream.push({ type: 'toolcall_start', contentIndex: 0, partial });
  stream.push({ type: 'toolcall_end', contentIndex: 0, toolCall, partial });
}

function pushText(stream, partial, deltas) {
  const block = { type: 'text', text: '' };
  partial.content.push(block);
  stream.push({ type: 'text_start', contentIndex: 0, partial });

  for (const delta of deltas) {
    block.text += delta;
    stream.push({ type: 'text_delta', contentIndex: 0, delta, partial });
  }
  stream.push({ type: 'text_end', contentIndex: 0, content: block.text, partial });
}

export function streamOf(script) {
  return (_model, context) => {
    const { call, deltas, inputTokens, outputTokens } = script.reply(context.messages, entriesOf);
    const message = assistantMessage([], call ? 'toolUse' : 'stop', inputTokens, outputTokens);
    const stream = createAssistantMessageEventStream();

    stream.push({ type: 'start', partial: message });
    if (call)
      pushCall(stream, message, { type: 'toolCall', id: call.id, name: script.tool.name, arguments: call.input });
    else pushText(stream, message, deltas);

    stream.push({ type: 'done', reason: message.stopReason, message });
    stream.end();
    return stream;
  };
}
