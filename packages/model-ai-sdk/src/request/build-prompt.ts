import type { LanguageModelV3Message, LanguageModelV3Prompt } from '@ai-sdk/provider';
import { deepFreeze, startsWith } from '@holdfast/interface/log';
import type { IFilePart, IModelRequest, TModelMessage } from '@holdfast/interface/model';
import { createConverter, type IPromptRules } from './convert-messages.js';
import { loadFiles, type TLoadedPart } from './load-files.js';

/** The start of a conversation as V3 messages, with an empty text in the place of each file. */
export class ConvertedMessages {
  readonly messages: LanguageModelV3Message[] = [];
  readonly files: IFilePart[] = [];
  readonly #sources: TModelMessage[] = [];
  readonly #tools: string;
  readonly #convert: (message: TModelMessage) => LanguageModelV3Message[];
  /** Only a frozen message, as a session's are, is sure to say the same when it is sent again. */
  #isSettled = true;

  constructor({ tools }: IModelRequest, rules: IPromptRules) {
    this.#tools = describeTools(tools);
    this.#convert = createConverter(tools, rules, (file) => {
      this.files.push(file);
      return { type: 'text', text: '' };
    });
  }

  isStartOf({ messages, tools }: IModelRequest): boolean {
    return this.#isSettled && startsWith(messages, this.#sources) && this.#tools === describeTools(tools);
  }

  /** Converts the rest of a request that starts with these messages, and gives what that adds. */
  extendTo({ messages }: IModelRequest): LanguageModelV3Message[] {
    const start = this.messages.length;

    for (const message of messages.slice(this.#sources.length)) {
      this.messages.push(...this.#convert(message));
      this.#sources.push(message);
      this.#isSettled &&= Object.isFrozen(message);
    }
    return this.messages.slice(start);
  }
}

/** The conversations that one model has been sent, by their first message. Each goes when its session lets go of that. */
export type TPromptCache = WeakMap<TModelMessage, ConvertedMessages>;

/** All that a message's conversion asks of the tools. */
function describeTools(tools: IModelRequest['tools']): string {
  return JSON.stringify(tools.map(({ name, provider }) => [name, provider?.id]));
}

function convert(request: IModelRequest, rules: IPromptRules, cache: TPromptCache | undefined): ConvertedMessages {
  const [first] = request.messages;
  const known = first && cache?.get(first);
  const converted = known?.isStartOf(request) ? known : new ConvertedMessages(request, rules);

  const added = converted.extendTo(request);
  if (first && cache) {
    cache.set(first, converted);
    added.forEach(deepFreeze);
  }
  return converted;
}

/**
 * A request's instructions and messages as a V3 prompt, with the bytes of its files. With a cache, only the new messages
 * are converted, and the prompt shares frozen ones with later calls. Without one, it is the caller's to change.
 */
export async function buildPrompt(
  request: IModelRequest,
  rules: IPromptRules,
  cache: TPromptCache | undefined,
): Promise<{ prompt: LanguageModelV3Prompt; hasFiles: boolean }> {
  const system: LanguageModelV3Prompt = request.instructions ? [{ role: 'system', content: request.instructions }] : [];
  const { messages, files } = convert(request, rules, cache);
  if (files.length === 0) return { prompt: system.concat(messages), hasFiles: false };

  // The bytes are too large to keep between calls.
  const loaded = await loadFiles([...files], request);
  const convertWithFiles = createConverter(request.tools, rules, (file) => loaded.get(file) as TLoadedPart);
  return { prompt: system.concat(request.messages.flatMap(convertWithFiles)), hasFiles: true };
}
