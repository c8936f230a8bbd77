import { isBlank } from '@holdfast/interface/internal';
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
import { jsonObjectSchema, messageOf, type TCreateId } from '@holdfast/interface/session';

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
  readonly #blocks: TReplyPart[] = [];
  readonly #blocksById = new Map<string, ITextPart | IThinkingPart>();

  constructor(private readonly createId: TCreateId) {}

  addDelta(delta: IModelDelta): void {
    const block = this.#blockFor(delta);
    block.text += delta.text;
    if (delta.providerData) block.providerData = delta.providerData;
  }

  addCall({ id, toolName, arguments: text, providerData }: Extract<TModelStreamPart, { type: 'tool_call' }>): void {
    const callId = this.createId();
    this.#blocks.push({
      type: 'tool_call',
      callId,
      providerCallId: id,
      toolName,
      ...parseArguments(text),
      providerData,
    });
  }

  /** At the output limit the last call never runs: a provider may have closed its JSON for it. */
  finish(reason: TFinishReason): TReplyPart[] {
    const blocks = this.#blocks.filter(
      (block) => block.type === 'tool_call' || block.text !== '' || block.providerData,
    );
    const last = blocks.at(-1);

    if (reason === 'length' && last?.type === 'tool_call')
      return blocks.with(-1, { ...last, input: {}, problem: CUT_OFF });
    return blocks;
  }

  #blockFor({ type: deltaType, blockId }: IModelDelta): ITextPart | IThinkingPart {
    const type = deltaType === 'text_delta' ? 'text' : 'thinking';
    const key = blockId === undefined ? undefined : `${type}:${blockId}`;
    const open = key === undefined ? this.#blocks.at(-1) : this.#blocksById.get(key);
    if (open?.type === type) return open;

    const block: ITextPart | IThinkingPart = { type, text: '' };
    this.#blocks.push(block);
    if (key !== undefined) this.#blocksById.set(key, block);
    return block;
  }
}
