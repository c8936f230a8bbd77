import type {
  LanguageModelV3FilePart,
  LanguageModelV3Message,
  LanguageModelV3Prompt,
  LanguageModelV3TextPart,
  LanguageModelV3ToolResultOutput,
  LanguageModelV3ToolResultPart,
} from '@ai-sdk/provider';
import type { IModelRequest, IModelToolResult, TContentPart, TModelMessage } from '@holdfast/interface/model';
import { jsonObjectSchema, toBase64 } from '@holdfast/interface/session';
import { z } from 'zod';

type TLoadedPart = LanguageModelV3TextPart | (LanguageModelV3FilePart & { data: string });
type TReplyPart = Extract<TModelMessage, { role: 'assistant' }>['content'][number];
type TSdkReplyPart = Extract<LanguageModelV3Message, { role: 'assistant' }>['content'][number];
type TOutputPart = Extract<LanguageModelV3ToolResultOutput, { type: 'content' }>['value'][number];

/** What a provider accepts in a prompt. */
export interface IPromptRules {
  takesFilesInResults: boolean;
  takesReasoning: boolean;
}

/** An imported log may hold provider data of another shape, which no AI SDK provider could read. */
const providerOptionsSchema = z.record(z.string(), jsonObjectSchema).optional().catch(undefined);

async function loadPart(part: TContentPart, request: IModelRequest): Promise<TLoadedPart> {
  if (part.type === 'text') return { type: 'text', text: part.text };

  const bytes = await request.readBlob(part.hash);
  if (part.mediaType.startsWith('text/')) {
    const label = part.name === undefined ? 'A text file' : `The file ${JSON.stringify(part.name)}`;
    return { type: 'text', text: `[${label}:]\n${new TextDecoder().decode(bytes)}` };
  }

  return { type: 'file', data: toBase64(bytes), mediaType: part.mediaType, filename: part.name };
}

function loadContent(content: readonly TContentPart[], request: IModelRequest): Promise<TLoadedPart[]> {
  return Promise.all(content.map((part) => loadPart(part, request)));
}

function toReplyPart(part: TReplyPart): TSdkReplyPart {
  const providerOptions = providerOptionsSchema.parse(part.providerData);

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
  const heading: TLoadedPart = { type: 'text', text: `[Output of the ${toolName} call ${id}, not from the user:]` };
  return {
    output: { type: isError ? 'error-text' : 'text', value: lines.join('\n') },
    following: files.length > 0 ? [heading, ...files] : [],
  };
}

async function toResultMessages(
  results: readonly IModelToolResult[],
  request: IModelRequest,
  rules: IPromptRules,
): Promise<LanguageModelV3Prompt> {
  const content: LanguageModelV3ToolResultPart[] = [];
  const files: TLoadedPart[] = [];

  for (const result of results) {
    const { output, following } = splitResult(result, await loadContent(result.content, request), rules);
    content.push({ type: 'tool-result', toolCallId: result.id, toolName: result.toolName, output });
    files.push(...following);
  }

  const answers: LanguageModelV3Message = { role: 'tool', content };
  return files.length > 0 ? [answers, { role: 'user', content: files }] : [answers];
}

async function toMessages(
  message: TModelMessage,
  request: IModelRequest,
  rules: IPromptRules,
): Promise<LanguageModelV3Prompt> {
  if (message.role === 'user') return [{ role: 'user', content: await loadContent(message.content, request) }];
  if (message.role === 'tool') return toResultMessages(message.results, request, rules);

  const parts = message.content.filter((part) => part.type !== 'thinking' || rules.takesReasoning);
  return [{ role: 'assistant', content: parts.map(toReplyPart) }];
}

/** A request's instructions and messages as a V3 prompt, with the bytes of its files. */
export async function buildPrompt(request: IModelRequest, rules: IPromptRules): Promise<LanguageModelV3Prompt> {
  const prompt: LanguageModelV3Prompt = request.instructions ? [{ role: 'system', content: request.instructions }] : [];

  for (const message of request.messages) prompt.push(...(await toMessages(message, request, rules)));
  return prompt;
}
