import type { TJson } from '../../base/json.js';
import type { IModelRequest, TFinishReason, TModelStreamPart } from '../../model/model.js';
import { estimateRequestTokens, estimateTextTokens } from '../../model/tokens.js';
import type { IUsage } from '../../model/usage.js';
import { signReasoning } from './reasoning.js';

/** A call in a scripted reply. */
export interface IScriptedCall {
  toolName: string;
  /** It is `{}` unless given. */
  input?: TJson;
  /** Raw text in place of `input`, which need not be JSON. */
  arguments?: string;
  /** The provider's id for the call. One is made up unless given. */
  id?: string;
}

/** A reply, streamed in this order: thinking, text, calls, any wait, and the ending. */
export interface IScriptedReply {
  /** The reasoning, or its deltas. The model signs it. */
  thinking?: string | readonly string[];
  /** The text, or its deltas. */
  text?: string | readonly string[];
  calls?: readonly IScriptedCall[];
  /** It is `stop` unless given. */
  finishReason?: TFinishReason;
  /** It is estimated unless given. Give `{}` for a provider that reports none. */
  usage?: IUsage;
  /** Holds back the ending until this resolves, or until the request is aborted. */
  until?: Promise<unknown>;
  /** Never ends, and ignores the signal. */
  hang?: boolean;
  /** Ends by closing the stream with no `finish`. */
  cut?: boolean;
  /** Ends by throwing this. */
  error?: Error;
}

/** One step of a raw stream: a part to send, a promise to wait for, or an error to throw. */
export type TScriptedStep = TModelStreamPart | Promise<unknown> | Error;

/** Text, a described reply, an error to throw, or a raw stream, to which nothing is added. */
export type TFixedReply = string | IScriptedReply | Error | readonly TScriptedStep[];

/** A reply, or a function that makes one from the request. */
export type TScriptedReply = TFixedReply | ((request: IModelRequest) => TFixedReply | Promise<TFixedReply>);

/** What a reply answers, and who gives it. */
export interface IReplyContext {
  modelId: string;
  request: IModelRequest;
  index: number;
}

/** In a list of steps, a wait that not even the signal ends. */
export const HANG = Symbol('hang');

/** Whether a reply is a raw stream. */
export function isRawStream(reply: TFixedReply): reply is readonly TScriptedStep[] {
  return Array.isArray(reply);
}

function contentOf(reply: IScriptedReply, { modelId, index }: IReplyContext): TModelStreamPart[] {
  const thoughts = [reply.thinking ?? []].flat();
  const providerData = signReasoning(modelId, thoughts.join(''));

  const thinking = thoughts.map((text, place): TModelStreamPart => {
    return { type: 'thinking_delta', text, ...(place === thoughts.length - 1 && { providerData }) };
  });
  const texts = [reply.text ?? []].flat().map((text): TModelStreamPart => ({ type: 'text_delta', text }));
  const calls = (reply.calls ?? []).map(
    (call, place): TModelStreamPart => ({
      type: 'tool_call',
      id: call.id ?? `call_${index + 1}_${place + 1}`,
      toolName: call.toolName,
      arguments: call.arguments ?? JSON.stringify(call.input === undefined ? {} : call.input),
    }),
  );

  return [...thinking, ...texts, ...calls];
}

function estimateUsage(request: IModelRequest, content: readonly TModelStreamPart[]): IUsage {
  const written = content.map((part) => {
    if (part.type === 'tool_call') return part.toolName + part.arguments;
    return 'text' in part ? part.text : '';
  });

  return { inputTokens: estimateRequestTokens(request), outputTokens: estimateTextTokens(written.join('')) };
}

/** All that streaming a reply does, in order. */
export function stepsOf(reply: TFixedReply, context: IReplyContext): readonly (TScriptedStep | typeof HANG)[] {
  if (typeof reply === 'string') return stepsOf({ text: reply }, context);
  if (reply instanceof Error) return [reply];
  if (isRawStream(reply)) return reply;

  const content = contentOf(reply, context);
  const start = reply.until ? [...content, reply.until] : content;

  if (reply.hang) return [...start, HANG];
  if (reply.error) return [...start, reply.error];
  if (reply.cut) return start;

  const usage = reply.usage ?? estimateUsage(context.request, content);
  return [...start, { type: 'finish', reason: reply.finishReason ?? 'stop', usage }];
}
