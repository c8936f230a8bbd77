import type { ContentBlock } from '@agentclientprotocol/sdk';
import type { TContentPart } from '@holdfast/interface/model';
import {
  type IAttachment,
  type IInteractiveSession,
  messageOf,
  toBase64,
  truncateMiddle,
} from '@holdfast/interface/session';

const MAX_NAME_LENGTH = 500;

/** A block of plain text. */
export function textBlock(text: string): ContentBlock {
  return { type: 'text', text };
}

/** Puts text in a Markdown code block that nothing in it can close. */
export function fenced(text: string, language = ''): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}${language}\n${text.replace(/\n$/, '')}\n${fence}`;
}

function attachment(data: string, mimeType?: string | null, uri?: string | null): IAttachment {
  const mediaType = mimeType?.split(';')[0]?.trim() || 'application/octet-stream';
  return { mediaType, data, ...(uri && { name: truncateMiddle(uri, MAX_NAME_LENGTH) }) };
}

function readBlock(block: ContentBlock): string | IAttachment {
  switch (block.type) {
    case 'text':
      return block.text;
    case 'image':
      return attachment(block.data, block.mimeType, block.uri);
    case 'audio':
      return attachment(block.data, block.mimeType);
    case 'resource_link':
      return `[${block.name}](${block.uri})`;
    case 'resource': {
      const { resource } = block;
      if ('blob' in resource) return attachment(resource.blob, resource.mimeType, resource.uri);
      return `\n${resource.uri}:\n${fenced(resource.text)}\n`;
    }
  }
}

/** An editor's prompt as a turn. Editors cut a sentence at each mention, so a space is added only where it lacks one. */
export function readPrompt(blocks: readonly ContentBlock[]): { input: string; attachments: IAttachment[] } {
  const parts = blocks.map(readBlock);
  const join = (text: string, next: string): string =>
    /\S/.test(text.slice(-1)) && /^\S/.test(next) ? `${text} ${next}` : text + next;

  return {
    input: parts.filter((part) => typeof part === 'string').reduce(join, ''),
    attachments: parts.filter((part) => typeof part !== 'string'),
  };
}

async function blockOf(part: TContentPart, session: IInteractiveSession): Promise<ContentBlock> {
  if (part.type === 'text') return textBlock(part.text);

  const label = part.name ?? part.mediaType;
  if (!part.mediaType.startsWith('image/')) return textBlock(`[Attached: ${label}]`);

  return session.readBlob(part.hash).then(
    (bytes) => ({ type: 'image', mimeType: part.mediaType, data: toBase64(bytes) }),
    (error: unknown) => textBlock(`[${label} cannot be shown: ${messageOf(error)}]`),
  );
}

/** What a user or a tool said, with its images, and without what hooks added for the model. */
export function blocksOf(parts: readonly TContentPart[], session: IInteractiveSession): Promise<ContentBlock[]> {
  const shown = parts.filter((part) => part.type !== 'text' || !part.isContext);
  return Promise.all(shown.map((part) => blockOf(part, session)));
}
