import type { IUsage } from '@holdfast/interface/model';
import type { IAssistantMessage, IUserMessage } from '@holdfast/interface/session';
import type { Attributes } from '@opentelemetry/api';

/** The providers that the conventions know by another name than their models' ids do. */
const PROVIDER_NAMES = new Map([
  ['google', 'gcp.gemini'],
  ['amazon-bedrock', 'aws.bedrock'],
  ['azure', 'azure.ai.openai'],
  ['mistral', 'mistral_ai'],
  ['xai', 'x_ai'],
]);

/** Splits an id such as `anthropic/claude-sonnet-4-5`. One without a slash names no provider. */
export function modelAttributes(modelId: string | undefined): Attributes {
  if (!modelId?.includes('/')) return { 'gen_ai.request.model': modelId || undefined };

  const [provider = '', ...name] = modelId.split('/');
  return { 'gen_ai.provider.name': PROVIDER_NAMES.get(provider) ?? provider, 'gen_ai.request.model': name.join('/') };
}

/** A figure that is not known gets no attribute. */
export function usageAttributes(usage: IUsage = {}): Attributes {
  return {
    'gen_ai.usage.input_tokens': usage.inputTokens,
    'gen_ai.usage.output_tokens': usage.outputTokens,
    'gen_ai.usage.cache_read.input_tokens': usage.cacheReadTokens,
    'gen_ai.usage.cache_creation.input_tokens': usage.cacheWriteTokens,
    'gen_ai.usage.reasoning.output_tokens': usage.reasoningTokens,
    'holdfast.usage.cost': usage.cost,
    'holdfast.usage.is_partial': usage.isPartial,
  };
}

/** Why a reply ended, in the conventions' words where they have one. */
export function finishReasonOf({ finishReason, content }: IAssistantMessage): string {
  if (finishReason === 'refusal') return 'content_filter';
  return finishReason === 'stop' && content.some((part) => part.type === 'tool_call') ? 'tool_call' : finishReason;
}

function partsOf({ content }: IUserMessage | IAssistantMessage): object[] {
  return content.flatMap((part): object[] => {
    if (part.type === 'text') return [{ type: 'text', content: part.text }];
    if (part.type === 'thinking') return [{ type: 'reasoning', content: part.text }];
    if (part.type !== 'tool_call') return [];
    return [{ type: 'tool_call', id: part.callId, name: part.toolName, arguments: part.input }];
  });
}

/** Messages as the JSON that the conventions describe. Files are left out. */
export function messagesJson(messages: readonly (IUserMessage | IAssistantMessage)[]): string {
  return JSON.stringify(
    messages.map((message) => ({
      role: message.role,
      parts: partsOf(message),
      finish_reason: message.role === 'assistant' ? finishReasonOf(message) : undefined,
    })),
  );
}
