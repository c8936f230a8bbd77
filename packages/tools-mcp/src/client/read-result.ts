import { previewOf } from '@holdfast/interface/log';
import { type IAttachment, LIMITS } from '@holdfast/interface/session';
import { type IMarkedOutput, type IToolContext, toolResult } from '@holdfast/interface/tool';
import type { CallToolResult, ContentBlock } from '@modelcontextprotocol/client';

type TPiece = string | (IAttachment & { data: Buffer });

function toFile(base64: string, mediaType = '', name?: string): TPiece {
  return { data: Buffer.from(base64, 'base64'), mediaType, name };
}

function readBlock(block: ContentBlock): TPiece {
  switch (block.type) {
    case 'text':
      return block.text;
    case 'image':
    case 'audio':
      return toFile(block.data, block.mimeType);
    case 'resource_link':
      return [`${block.name}: ${block.uri}`, block.description].filter(Boolean).join('\n');
    case 'resource': {
      const { resource } = block;
      if ('text' in resource) return `${resource.uri}\n${resource.text}`;
      return toFile(resource.blob, resource.mimeType, resource.uri);
    }
  }
}

/** A file that a session cannot hold becomes a note to the model, and a warning to the user. */
async function fitPiece(piece: TPiece, context: IToolContext): Promise<TPiece> {
  if (typeof piece === 'string' || piece.data.length <= LIMITS.attachmentBytes) return piece;

  const label = previewOf(piece.name ?? piece.mediaType);
  const note = `A tool's file (${label}, ${piece.data.length} bytes) is left out: the limit is ${LIMITS.attachmentBytes}.`;
  await context.warn('file_left_out', note);
  return `[${note}]`;
}

/** A server's result as a tool's. Structured content stands in for text that is missing. */
export async function readResult(result: CallToolResult, context: IToolContext): Promise<IMarkedOutput> {
  const { content, structuredContent, isError } = result;
  const pieces = await Promise.all(content.map((block) => fitPiece(readBlock(block), context)));
  const texts = pieces.filter((piece) => typeof piece === 'string');
  const files = pieces.filter((piece) => typeof piece !== 'string');

  if (texts.length === 0 && structuredContent !== undefined) texts.push(JSON.stringify(structuredContent));
  return toolResult({ text: texts.join('\n\n'), files, isError });
}
