import { randomUUID } from 'node:crypto';
import { previewOf } from '@holdfast/interface/log';
import type { ITextPart, IToolCallPart, TContentPart, TReplyPart } from '@holdfast/interface/model';
import { jsonObjectSchema, LIMITS } from '@holdfast/interface/session';
import { z } from 'zod';
import { JsonMeter } from './json-meter.js';
import { assertWithin } from './limits.js';
import type { Transcript } from './transcript.js';

const DATA_URL = /^data:([^;,]+)[^,]*;base64,/;
const MEDIA_TYPE = /^[\w.+-]+\/[\w.+-]+$/;
const NOT_BASE64 = /[^\w+/=\s-]/;

/** Text that may be missing or `null`. */
export const optionalText = z
  .string()
  .nullish()
  .transform((text) => text ?? undefined);

const sourceSchema = z.object({ type: optionalText, media_type: optionalText, data: optionalText, url: optionalText });
const urlSchema = z.union([z.object({ url: z.string() }).transform(({ url }) => url), optionalText]).optional();
const fileDataSchema = z.object({ file_data: optionalText, filename: optionalText });

const textBlock = z.object({ type: z.literal(['text', 'input_text', 'output_text']), text: z.string() });
const call = { id: optionalText, name: z.string() };

// The formats name the same few things differently, and no name means two things, so one table serves them all.
const contentBlockSchema = z.discriminatedUnion('type', [
  textBlock,
  z.object({
    type: z.literal(['image', 'document']),
    source: sourceSchema.optional(),
    data: optionalText,
    mimeType: optionalText,
    title: optionalText,
  }),
  z.object({ type: z.literal(['image_url', 'input_image']), image_url: urlSchema }),
  z.object({ type: z.literal('file'), file: fileDataSchema }),
  fileDataSchema.extend({ type: z.literal('input_file') }),
]);

const replyBlockSchema = z.discriminatedUnion('type', [
  textBlock,
  z.object({ type: z.literal('refusal'), refusal: z.string() }),
  z.object({ type: z.literal('thinking'), thinking: z.string() }),
  z.object({ type: z.literal('tool_use'), ...call, input: z.unknown().optional() }),
  z.object({ type: z.literal('toolCall'), ...call, arguments: z.unknown().optional() }),
]);

const resultBlockSchema = z.object({
  type: z.literal('tool_result'),
  tool_use_id: optionalText,
  content: z.unknown().optional(),
  is_error: z.boolean().nullish(),
});

interface IInlineFile {
  mediaType?: string;
  base64?: string;
  url?: string;
  name?: string;
}

export function textPart(text: string): ITextPart {
  return { type: 'text', text };
}

function blocksOf({ skipped }: Transcript, content: unknown): unknown[] {
  if (Array.isArray(content)) assertWithin('listLength', content.length, skipped.at);
  return [content ?? []].flat().map((block) => (typeof block === 'string' ? textPart(block) : block));
}

function fileInUrl(url = '', name?: string): IInlineFile {
  const [prefix, mediaType] = DATA_URL.exec(url) ?? [];
  return prefix ? { mediaType, base64: url.slice(prefix.length), name } : { url, name };
}

/** A file that is not in the transcript is never fetched. A note takes its place. */
function storeFile(
  { log, skipped }: Transcript,
  { mediaType = '', base64 = '', url, name }: IInlineFile,
): TContentPart {
  const bytes = Buffer.from(NOT_BASE64.test(base64) ? '' : base64, 'base64');

  if (MEDIA_TYPE.test(mediaType) && bytes.length > 0 && bytes.length <= LIMITS.attachmentBytes) {
    return { type: 'file', hash: log.addFile(bytes), mediaType: mediaType.toLowerCase(), size: bytes.length, name };
  }

  skipped.add('file that is only linked to, unreadable or too large');
  return textPart(`[A file was not imported${url ? `: ${previewOf(url, 500)}` : ''}]`);
}

function toContentPart(transcript: Transcript, block: z.infer<typeof contentBlockSchema>): TContentPart {
  switch (block.type) {
    case 'image':
    case 'document': {
      const { type, data = block.data, media_type: mediaType = block.mimeType, url } = block.source ?? {};
      if (type === 'text' && data !== undefined) return textPart(data);
      return storeFile(transcript, { mediaType, base64: data, url, name: block.title });
    }
    case 'image_url':
    case 'input_image':
      return storeFile(transcript, fileInUrl(block.image_url));
    case 'file':
      return storeFile(transcript, fileInUrl(block.file.file_data, block.file.filename));
    case 'input_file':
      return storeFile(transcript, fileInUrl(block.file_data, block.filename));
    default:
      return textPart(block.text);
  }
}

/** What a user or a tool said, from text, a block or a list of blocks. */
export function readContent(transcript: Transcript, content: unknown): TContentPart[] {
  return blocksOf(transcript, content)
    .flatMap((block) => transcript.skipped.parse(contentBlockSchema, block, 'block') ?? [])
    .map((block) => toContentPart(transcript, block));
}

function parseIfJson(text: string, at: number): unknown {
  new JsonMeter('whole', at).add(text);

  try {
    return JSON.parse(text);
  } catch (error) {
    if (error instanceof SyntaxError) return text;
    throw error;
  }
}

/** A call. Arguments that are not a JSON object, such as a patch or some that were cut off, are kept as `input`. */
export function callPart(
  { skipped }: Transcript,
  providerCallId: string | undefined,
  toolName: string,
  given: unknown,
): IToolCallPart {
  const parsed = jsonObjectSchema.safeParse(
    typeof given === 'string' ? parseIfJson(given || '{}', skipped.at) : (given ?? {}),
  );
  const asText = typeof given === 'string' ? given : '[Arguments that could not be imported]';
  if (!parsed.success && typeof given !== 'string') skipped.add('arguments that are no object, or nest too deeply');

  return { type: 'tool_call', callId: randomUUID(), providerCallId, toolName, input: parsed.data ?? { input: asText } };
}

function toReplyPart(transcript: Transcript, block: z.infer<typeof replyBlockSchema>): TReplyPart {
  switch (block.type) {
    case 'refusal':
      return textPart(block.refusal);
    case 'thinking':
      return { type: 'thinking', text: block.thinking };
    case 'tool_use':
      return callPart(transcript, block.id, block.name, block.input);
    case 'toolCall':
      return callPart(transcript, block.id, block.name, block.arguments);
    default:
      return textPart(block.text);
  }
}

/** What a model said. Signatures are left behind. */
export function readReply(transcript: Transcript, content: unknown): TReplyPart[] {
  return blocksOf(transcript, content)
    .flatMap((block) => transcript.skipped.parse(replyBlockSchema, block, 'block of a reply') ?? [])
    .map((block) => toReplyPart(transcript, block));
}

/** Adds the results that a user's message holds, as Anthropic's do, and gives the rest of it. */
export function takeResults(transcript: Transcript, content: unknown): TContentPart[] {
  return blocksOf(transcript, content).flatMap((block) => {
    const result = resultBlockSchema.safeParse(block).data;
    if (!result) return readContent(transcript, block);

    transcript.addResult(result.tool_use_id, readContent(transcript, result.content), result.is_error ?? false);
    return [];
  });
}
