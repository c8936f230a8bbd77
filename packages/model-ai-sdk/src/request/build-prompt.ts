import type {
  LanguageModelV3FilePart,
  LanguageModelV3Message,
  LanguageModelV3Prompt,
  LanguageModelV3TextPart,
  LanguageModelV3ToolResultOutput,
  LanguageModelV3ToolResultPart,
} from '@ai-sdk/provider';
import type {
  IFilePart,
  IModelRequest,
  IModelToolResult,
  TContentPart,
  TModelMessage,
} from '@holdfast/interface/model';
import { jsonObjectSchema, toBase64 } from '@holdfast/interface/session';
import { z } from 'zod';

type TLoadedPart = LanguageModelV3TextPart | (LanguageModelV3FilePart & { data: string });
type TLoadPart = (part: TContentPart) => TLoadedPart;
type TReplyPart = Extract<TModelMessage, { role: 'assistant' }>['content'][number];
type TSdkReplyPart = Extract<LanguageModelV3Message, { role: 'assistant' }>['content'][number];
type TOutputPart = Extract<LanguageModelV3ToolResultOutput, { type: 'content' }>['value'][number];

/** What a provider accepts in a prompt. */
export interface IPromptRules {
  takesFilesInResults: boolean;
  takesThinking: boolean;
}

/** An imported log may hold provider data of another shape, which no AI SDK provider could read. */
const providerOptionsSchema = z.record(z.string(), jsonObjectSchema).optional().catch(undefined);

function filesIn(messages: readonly TModelMessage[]): IFilePart[] {
  const files: IFilePart[] = [];

  function collect({ content }: { content: readonly TContentPart[] }): void {
    for (const part of content) if (part.type === 'file') files.push(part);
  }

  for (const message of messages) {
    if (message.role === 'user') collect(message);
    if (message.role === 'tool') message.results.forEach(collect);
  }
  return files;
}

function toFilePart({ mediaType, name }: IFilePart, bytes: Uint8Array): TLoadedPart {
  if (!mediaType.startsWith('text/')) return { type: 'file', data: toBase64(bytes), mediaType, filename: name };

  const label = name === undefined ? 'A text file' : `The file ${JSON.stringify(name)}`;
  return { type: 'text', text: `[${label}:]\n${new TextDecoder().decode(bytes)}` };
}

/** Reads all the files first, since waiting once for each message would cost more than converting it. */
async function loadFiles(request: IModelRequest): Promise<TLoadPart> {
  const loaded = new Map<TContentPart, TLoadedPart>();
  for (const file of filesIn(request.messages)) loaded.set(file, toFilePart(file, await request.readBlob(file.hash)));

  return (part) => (part.type === 'text' ? { type: 'text', text: part.text } : (loaded.get(part) as TLoadedPart));
}

function toReplyPart(part: TReplyPart): TSdkReplyPart {
  const providerOptions = part.providerData && providerOptionsSchema.parse(part.providerData);

  if (part.type === 'tool_call') {
    return { type: 'tool-call', toolCallId: part.id, toolName: part.toolName, input: part.input, providerOptions };
  }
  return { type: part.type === 'text' ? 'text' : 'reasoning', text: part.text, providerOptions };
}

function toOutputPart(part: TLoadedPart): TOutputPart {
  if (part.type === 'text') return part;

  const { data, mediaType, filename } = part;
  if (mediaType.startsWith('image/')) return { type: 'image-data', data, mediaType };
  return { type: 'file-data', data, mediaType, filename: filename ?? 'document' };
}

/** A result's output, and the files that have to follow it in a user message. */
function splitResult(
  { id, toolName, isError }: IModelToolResult,
  content: TLoadedPart[],
  rules: IPromptRules,
): { output: LanguageModelV3ToolResultOutput; following: TLoadedPart[] } {
  const files = content.filter((part) => part.type === 'file');

  // The AI SDK has no output that is both an error and holds files.
  if (files.length > 0 && rules.takesFilesInResults && !isError) {
    return { output: { type: 'content', value: content.map(toOutputPart) }, following: [] };
  }

  const lines = content.map((part) => (part.type === 'text' ? part.text : `[A file (${part.mediaType}) follows.]`));
  const output = { type: isError ? 'error-text' : 'text', value: lines.join('\n') } as const;
  if (files.length === 0) return { output, following: [] };

  const heading: TLoadedPart = { type: 'text', text: `[Output of the ${toolName} call ${id}, not from the user:]` };
  return { output, following: [heading, ...files] };
}

function toResultMessages(
  results: readonly IModelToolResult[],
  load: TLoadPart,
  rules: IPromptRules,
): LanguageModelV3Prompt {
  const files: TLoadedPart[] = [];

  const content = results.map((result): LanguageModelV3ToolResultPart => {
    const { output, following } = splitResult(result, result.content.map(load), rules);
    files.push(...following);
    return { type: 'tool-result', toolCallId: result.id, toolName: result.toolName, output };
  });

  const answers: LanguageModelV3Message = { role: 'tool', content };
  return files.length > 0 ? [answers, { role: 'user', content: files }] : [answers];
}

function toReply(content: readonly TReplyPart[], rules: IPromptRules): LanguageModelV3Message {
  const parts = rules.takesThinking ? content : content.filter((part) => part.type !== 'thinking');
  return { role: 'assistant', content: parts.map(toReplyPart) };
}

/**
 * A request's instructions and messages as a V3 prompt, with the bytes of its files. It is made afresh for each call,
 * because middleware may change it in place.
 */
export async function buildPrompt(request: IModelRequest, rules: IPromptRules): Promise<LanguageModelV3Prompt> {
  const load = await loadFiles(request);
  const prompt: LanguageModelV3Prompt = request.instructions ? [{ role: 'system', content: request.instructions }] : [];

  for (const message of request.messages) {
    if (message.role === 'user') prompt.push({ role: 'user', content: message.content.map(load) });
    if (message.role === 'assistant') prompt.push(toReply(message.content, rules));
    if (message.role === 'tool') prompt.push(...toResultMessages(message.results, load, rules));
  }
  return prompt;
}
