import type {
  LanguageModelV3FilePart,
  LanguageModelV3Message,
  LanguageModelV3ToolResultOutput,
  LanguageModelV3ToolResultPart,
} from '@ai-sdk/provider';
import type { TThinkingLevel } from '@holdfast/interface/model';
import type {
  LanguageModelV4CallOptions,
  LanguageModelV4FilePart,
  LanguageModelV4Message,
  LanguageModelV4ToolResultOutput,
  LanguageModelV4ToolResultPart,
} from 'provider-v4';
import type { ICall } from './build-call.js';

function toFile({ data, mediaType, filename }: Omit<LanguageModelV3FilePart, 'type'>): LanguageModelV4FilePart {
  return {
    type: 'file',
    mediaType,
    filename,
    data: data instanceof URL ? { type: 'url', url: data } : { type: 'data', data },
  };
}

function toOutput(output: LanguageModelV3ToolResultOutput): LanguageModelV4ToolResultOutput {
  if (output.type !== 'content') return output;

  const value = output.value
    .filter((part) => part.type === 'text' || part.type === 'image-data' || part.type === 'file-data')
    .map((part) => (part.type === 'text' ? part : toFile(part)));
  return { type: 'content', value };
}

function toResult(part: LanguageModelV3ToolResultPart): LanguageModelV4ToolResultPart {
  return { ...part, output: toOutput(part.output) };
}

function toMessage(message: LanguageModelV3Message): LanguageModelV4Message {
  switch (message.role) {
    case 'system':
      return message;
    case 'user':
      return { ...message, content: message.content.map((part) => (part.type === 'file' ? toFile(part) : part)) };
    case 'assistant':
      return {
        ...message,
        content: message.content.filter((part) => part.type !== 'file' && part.type !== 'tool-result'),
      };
    case 'tool':
      return { ...message, content: message.content.filter((part) => part.type === 'tool-result').map(toResult) };
  }
}

/** A call that `buildCall` made, for a V4 model: file data is tagged, and there is a standard thinking level. */
export function toV4Call({ options, hasFiles }: ICall, level: TThinkingLevel | undefined): LanguageModelV4CallOptions {
  // Of what `buildPrompt` makes, only files differ between the two versions.
  const prompt = hasFiles ? options.prompt.map(toMessage) : (options.prompt as LanguageModelV4Message[]);
  return { ...options, prompt, reasoning: level === 'off' ? 'none' : level };
}
