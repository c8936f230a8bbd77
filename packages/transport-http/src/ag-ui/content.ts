import { parseArgument } from '@holdfast/interface/session';
import { z } from 'zod';
import { readDataUrl } from '../front-end/attachments.js';
import type { TSaid } from '../front-end/chat.js';

const MEDIA_KINDS = ['image', 'audio', 'video', 'document'];
const WHAT = "content of the user's message";

const partsSchema = z.array(z.looseObject({ type: z.string().max(256) }));
const textPartSchema = z.object({ type: z.literal('text'), text: z.string() });
const mediaPartSchema = z.object({
  source: z.object({ type: z.string(), value: z.string().default(''), mimeType: z.string().default('') }),
});

/** The protocol forbids failing a run over a part that cannot be used, so a note takes its place. */
function readPart(part: { type: string }): string | ReturnType<typeof readDataUrl> {
  if (part.type === 'text') return parseArgument(textPartSchema, part, WHAT).text;
  if (!MEDIA_KINDS.includes(part.type)) return `[A part of the unknown type ${JSON.stringify(part.type)} is left out.]`;

  const { type, value, mimeType } = parseArgument(mediaPartSchema, part, WHAT).source;
  if (type === 'data') return { mediaType: mimeType, data: value };
  if (type === 'url' && /^data:/i.test(value)) return readDataUrl(value);
  return `[An attached ${part.type} is left out: it came as a link or a handle, which is never fetched.]`;
}

/** The text and files of the message that starts a turn. */
export function saidIn(content: unknown): TSaid {
  if (typeof content === 'string') return { input: content };

  const parts = parseArgument(partsSchema, content, WHAT).map(readPart);
  return {
    input: parts.filter((part) => typeof part === 'string').join('\n\n'),
    attachments: parts.filter((part) => typeof part !== 'string'),
  };
}

/** Only the words of a message, whatever else it holds. */
export function textIn(content: unknown): string {
  if (!Array.isArray(content)) return typeof content === 'string' ? content : '';
  return content.flatMap((part) => textPartSchema.safeParse(part).data?.text ?? []).join('\n\n');
}
