import { truncateMiddle } from '@holdfast/interface/log';
import type { ISourcePart, TModelStreamPart } from '@holdfast/interface/model';
import type { Bill } from './bill.js';
import { createBlocks, type IBlocks, toProviderData } from './blocks.js';
import { Calls } from './calls.js';
import { readFile } from './files.js';
import { endedEarly, reasonOf } from './finish-reason.js';
import { notKept, type TPartOf, type TSdkPart } from './sdk-part.js';
import { toUsage } from './usage.js';

export type { TSdkPart } from './sdk-part.js';

interface IReply {
  blocks: IBlocks;
  calls: Calls;
}

/** Who a reply is read for. */
interface IReader {
  modelId: string;
  bill: Bill;
  onWarning?: (message: string) => void;
}

type TBookkeeping = TPartOf<'stream-start' | 'response-metadata' | 'raw' | 'ping'>;

const BOOKKEEPING: ReadonlySet<string> = new Set(['stream-start', 'response-metadata', 'raw', 'ping']);

/** Some warnings quote a whole part of the request. */
const MAX_WARNING_LENGTH = 1000;

/** Whether a part is about the response, and arrives whether or not the model has begun to answer. */
function isBookkeeping(part: TSdkPart): part is TBookkeeping {
  // This holds the response's id and usage, and Anthropic's client never sends it back.
  if (part.type === 'custom') return part.kind === 'anthropic.message_start';
  return BOOKKEEPING.has(part.type);
}

function warningsOf({ warnings }: TPartOf<'stream-start'>): TModelStreamPart[] {
  return warnings.map((warning) => {
    const message =
      'message' in warning ? warning.message : (warning.details ?? `${warning.feature} is not supported.`);
    return { type: 'warning', message: truncateMiddle(message, MAX_WARNING_LENGTH) };
  });
}

function toSource(part: TPartOf<'source'>): ISourcePart {
  const place =
    part.sourceType === 'url' ? { url: part.url } : { mediaType: part.mediaType, filename: part.filename ?? undefined };
  return {
    type: 'source',
    id: part.id,
    title: part.title ?? undefined,
    ...place,
    ...toProviderData(part.providerMetadata),
  };
}

/** A kind that is added to a specification fails the type check here. One from a newer provider is named. */
function unknownKind(part: never): TModelStreamPart[] {
  const { type } = part as { type: string };
  return [notKept(`a part of the kind ${JSON.stringify(type)}`, 'this version of Holdfast does not know it')];
}

function translate(
  part: Exclude<TSdkPart, TBookkeeping | TPartOf<'error' | 'finish'>>,
  { blocks, calls }: IReply,
): TModelStreamPart[] {
  switch (part.type) {
    case 'text-start':
    case 'text-delta':
    case 'text-end':
    case 'reasoning-start':
    case 'reasoning-delta':
    case 'reasoning-end':
      return blocks.add(part);
    case 'tool-input-start':
      return calls.start(part);
    case 'tool-input-delta':
      return calls.extend(part);
    case 'tool-input-end':
      return [];
    case 'tool-call':
      return calls.complete(part);
    case 'tool-approval-request':
      return calls.askApproval(part);
    case 'tool-result':
      return calls.addResult(part);
    case 'source':
      return [toSource(part)];
    case 'file':
    case 'reasoning-file':
      return readFile(part);
    case 'custom':
      return [{ type: 'opaque', kind: part.kind, ...toProviderData(part.providerMetadata) }];
    default:
      return unknownKind(part);
  }
}

/** What was still open, and the `finish` part. */
function finish(part: TPartOf<'finish'>, { blocks, calls }: IReply, { modelId, bill }: IReader): TModelStreamPart[] {
  const warnings: TModelStreamPart[] = [];
  const onWarning = (message: string): void => void warnings.push({ type: 'warning', message });
  const reason = reasonOf(part.finishReason, { modelId, hasCalls: calls.hasBegun, onWarning });

  const tokens = toUsage(part.usage);
  const cost = bill.total(part, tokens);
  const usage = cost === undefined ? tokens : { ...tokens, cost };

  return [
    ...blocks.endAll(),
    ...calls.endAll(reason),
    ...warnings,
    { type: 'finish', reason, ...(usage && { usage }) },
  ];
}

/** Starts on one reply. It turns each part of the provider's stream into a model's, and throws at an error or an early end. */
export function startReply(reader: IReader): (next: IteratorResult<TSdkPart>) => TModelStreamPart[] {
  const reply: IReply = { blocks: createBlocks(), calls: new Calls() };
  let hasBegun = false;

  function read(part: TSdkPart): TModelStreamPart[] {
    if (part.type === 'error') throw part.error;
    if (part.type === 'finish') return finish(part, reply, reader);
    if (part.type === 'raw') reader.bill.read(part.rawValue);
    if (isBookkeeping(part)) return part.type === 'stream-start' ? warningsOf(part) : [];

    hasBegun = true;
    const released = part.type === 'tool-approval-request' ? [] : reply.calls.release();
    const translated = translate(part, reply);
    return released.length === 0 ? translated : [...released, ...translated];
  }

  return (next) => {
    if (next.done) throw endedEarly(reader.modelId);

    const parts = read(next.value);
    for (const part of parts) if (part.type === 'warning') reader.onWarning?.(part.message);
    // A sign of life before any output would swap the session's first-byte deadline for its idle one.
    return parts.length === 0 && hasBegun ? [{ type: 'keep_alive' }] : parts;
  };
}
