import { isBlank, replyPartSchema } from '@holdfast/interface/internal';
import { previewOf } from '@holdfast/interface/log';
import type {
  IModelDelta,
  ITextPart,
  IThinkingPart,
  IToolCallPart,
  TFinishReason,
  TModelStreamPart,
  TReplyPart,
} from '@holdfast/interface/model';
import { jsonObjectSchema, messageOf, parseArgument, type TCreateId, toJson } from '@holdfast/interface/session';
import { toStoredFiles } from '../../kernel/attachments.js';

type TStreamPartOf<TType> = Extract<TModelStreamPart, { type: TType }>;

type TTextBlock = ITextPart | IThinkingPart;

const CUT_OFF =
  'This call did not run, because your reply reached the output limit before its arguments were complete. ' +
  'Make it again with less in it, or in several calls.';

function parseArguments(text: string): Pick<IToolCallPart, 'input' | 'problem'> {
  const refuse = (why: string): Pick<IToolCallPart, 'input' | 'problem'> => ({
    input: {},
    problem: `This call did not run, because its arguments ${why}. They began: ${previewOf(text)}`,
  });

  try {
    const input = jsonObjectSchema.safeParse((isBlank(text) ? null : JSON.parse(text)) ?? {}).data;
    return input ? { input } : refuse('are not a JSON object');
  } catch (error) {
    return refuse(`are not valid JSON (${messageOf(error)}). If they were cut off, make it again with less in it`);
  }
}

/** Gathers the pieces of a stream into the blocks of a message. */
export class ReplyBuilder {
  /** The bytes of the files in the reply. */
  readonly blobs = new Map<string, Uint8Array>();

  readonly #blocks: TReplyPart[] = [];
  /** The calls whose arguments are arriving, by the provider's id. */
  readonly #openCalls = new Map<string | undefined, { callId: string; length: number }>();
  readonly #blocksById = { text: new Map<string, TTextBlock>(), thinking: new Map<string, TTextBlock>() };

  constructor(private readonly createId: TCreateId) {}

  addDelta(delta: IModelDelta): void {
    const block = this.#blockFor(delta);
    block.text += delta.text;
    if (delta.providerData) block.providerData = delta.providerData;
    if (delta.citations && block.type === 'text') block.citations = delta.citations;
  }

  /** Says where a piece of a call's arguments belongs. The call will have this id. */
  placeInput({ id, text }: TStreamPartOf<'tool_input_delta'>): { callId: string; offset: number } {
    const { callId, length } = this.#openCalls.get(id) ?? { callId: this.createId(), length: 0 };
    this.#openCalls.set(id, { callId, length: length + text.length });
    return { callId, offset: length };
  }

  /** Adds a part that comes whole, and gives it as it is stored. */
  addPart<TPart extends TReplyPart>(part: TPart): TPart {
    const stored = parseArgument(replyPartSchema, toJson(part), `${part.type} part of the reply`) as TPart;
    this.#blocks.push(stored);
    return stored;
  }

  async addFile({ data, mediaType, name, ...rest }: TStreamPartOf<'file'>): Promise<void> {
    const { parts, blobs } = await toStoredFiles([{ data, mediaType, name }]);
    for (const part of parts) this.addPart({ ...rest, ...part });
    for (const [hash, bytes] of blobs) this.blobs.set(hash, bytes);
  }

  addCall({ id, toolName, arguments: text, approvalId, providerData }: TStreamPartOf<'tool_call'>): void {
    const callId = this.#openCalls.get(id)?.callId ?? this.createId();
    this.#openCalls.delete(id);
    this.#blocks.push({
      type: 'tool_call',
      callId,
      providerCallId: id,
      toolName,
      ...parseArguments(text),
      approvalId,
      providerData,
    });
  }

  /** At the output limit the last call never runs: a provider may have closed its JSON for it. */
  finish(reason: TFinishReason): TReplyPart[] {
    const blocks = this.#blocks.filter((block) => !('text' in block) || block.text !== '' || block.providerData);
    const last = blocks.at(-1);

    if (reason === 'length' && last?.type === 'tool_call')
      return blocks.with(-1, { ...last, input: {}, problem: CUT_OFF });
    return blocks;
  }

  #blockFor({ type: deltaType, blockId }: IModelDelta): TTextBlock {
    const type = deltaType === 'text_delta' ? 'text' : 'thinking';
    const open = blockId === undefined ? this.#blocks.at(-1) : this.#blocksById[type].get(blockId);
    if (open?.type === type) return open;

    const block: TTextBlock = { type, text: '' };
    this.#blocks.push(block);
    if (blockId !== undefined) this.#blocksById[type].set(blockId, block);
    return block;
  }
}
