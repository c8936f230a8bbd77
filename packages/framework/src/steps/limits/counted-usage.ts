import { estimateContentTokens } from '@holdfast/interface/internal';
import type { IOrigin } from '@holdfast/interface/log';
import {
  costOf,
  estimateRequestTokens,
  type IModelInfo,
  type IModelRequest,
  type IUsage,
  type TReplyPart,
} from '@holdfast/interface/model';

/** A model call that has been paid for. */
export interface IPaidCall {
  model: IModelInfo;
  request: IModelRequest;
  reply: { content: TReplyPart[] };
  usage: IUsage;
}

/**
 * What a call counts as towards its message's limits, so that no limit lapses for want of a figure. Tokens that were not
 * reported are estimated. A cost that cannot be known is taken to be the whole of `maxCost`.
 */
export function countedUsage(
  { model, request, reply, usage }: IPaidCall,
  { maxCost }: Pick<IOrigin, 'maxCost'>,
): IUsage {
  const { inputTokens = estimateRequestTokens(request), outputTokens = estimateContentTokens(reply.content) } = usage;
  const counted = { ...usage, inputTokens, outputTokens };

  return { ...counted, cost: usage.cost ?? costOf(counted, model.price) ?? maxCost };
}
