import { type IAttachment, LIMITS } from '@holdfast/interface/session';
import { type IMarkedOutput, toolResult } from '@holdfast/interface/tool';
import type { CallToolResult, ContentBlock } from '@modelcontextprotocol/client';

type TPiece = string | IAttachment;

function toFile(base64: string, mediaType = 'application/octet-stream', name?: string): TPiece {
  const data = Buffer.from(base64, 'base64');
  if (data.length <= LIMITS.attachmentBytes) return { data, mediaType, name };
  return `[A file of type ${mediaType} was left out, because it has ${data.length} bytes.]`;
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

/** A server's result as a tool's. Structured content stands in for text that is missing. */
export function readResult({ content, structuredContent, isError }: CallToolResult): IMarkedOutput {
  const pieces = content.map(readBlock);
  const texts = pieces.filter((piece) => typeof piece === 'string');
  const files = pieces.filter((piece) => typeof piece !== 'string');

  if (texts.length === 0 && structuredContent !== undefined) texts.push(JSON.stringify(structuredContent));
  return toolResult({ text: texts.join('\n\n'), files, isError });
}
