import type { IModelDelta } from '@holdfast/interface/model';
import { type TJsonObject, toJson } from '@holdfast/interface/session';
import { z } from 'zod';

type TMetadata = Record<string, object>;

/** Any part of a text or reasoning block: its start, a delta or its end. */
export interface IBlockPart {
  type: `${'text' | 'reasoning'}-${'start' | 'delta' | 'end'}`;
  id: string;
  delta?: string;
  citations?: object[];
  providerMetadata?: TMetadata;
}

interface IOpenBlock {
  /** The provider's id for it. */
  id: string;
  type: IModelDelta['type'];
  blockId: string;
  metadata: TMetadata;
}

/** Follows the text and reasoning blocks of one reply. */
export interface IBlocks {
  add(part: IBlockPart): IModelDelta[];
  /** Ends the blocks that the provider left open. */
  endAll(): IModelDelta[];
}

/** Provider metadata as the store will give it back. */
export function toProviderData(metadata: TMetadata | undefined): { providerData?: TJsonObject } {
  const providerData = toJson(metadata);
  return z.util.isObject(providerData) && Object.keys(providerData).length > 0 ? { providerData } : {};
}

/** Metadata is given only when its block ends, so that half a block never carries a signature. */
function end({ type, blockId, metadata }: IOpenBlock, citations: object[] = []): IModelDelta[] {
  const data = {
    ...toProviderData(metadata),
    ...(citations.length > 0 && { citations: toJson(citations) as TJsonObject[] }),
  };
  return data.providerData || data.citations ? [{ type, blockId, text: '', ...data }] : [];
}

/** Starts following a reply. Blocks get new ids, because providers use an id again once its block has ended. */
export function createBlocks(): IBlocks {
  const open = new Map<string, IOpenBlock>();
  let last: IOpenBlock | undefined;
  let count = 0;

  function blockFor(type: IOpenBlock['type'], id: string): IOpenBlock {
    if (last?.type === type && last.id === id) return last;

    last = open.get(`${type}:${id}`) ?? { id, type, blockId: String(count++), metadata: {} };
    open.set(`${type}:${id}`, last);
    return last;
  }

  return {
    add(part): IModelDelta[] {
      const type = part.type.startsWith('text') ? 'text_delta' : 'thinking_delta';
      const block = blockFor(type, part.id);

      for (const [provider, data] of Object.entries(part.providerMetadata ?? {})) {
        block.metadata[provider] = { ...block.metadata[provider], ...data };
      }

      if (part.type !== 'text-end' && part.type !== 'reasoning-end')
        return part.delta ? [{ type, blockId: block.blockId, text: part.delta }] : [];

      open.delete(`${type}:${part.id}`);
      last = undefined;
      return end(block, part.citations);
    },

    endAll: () => [...open.values()].flatMap((block) => end(block)),
  };
}
