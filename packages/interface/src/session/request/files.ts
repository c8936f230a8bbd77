import type { IFilePart, ITextPart, TContentPart } from '../../model/content.js';
import type { IModelInfo, TModelMessage } from '../../model/model.js';

/** Stands in for a file that the model is not sent. */
export function fileNote({ name, mediaType, size }: IFilePart, reason: string): ITextPart {
  const label = name === undefined ? 'A file' : `The file ${JSON.stringify(name)}`;
  return { type: 'text', text: `[${label} (${mediaType}, ${size} bytes) is left out: ${reason}.]`, isContext: true };
}

function reads(model: IModelInfo, mediaType: string): boolean {
  const family = `${mediaType.split('/')[0]}/*`;
  return model.mediaTypes?.some((known) => known === mediaType || known === family) ?? true;
}

/** The file if the model can take it, and otherwise a note that says why not. */
export function fitFile(file: IFilePart, model: IModelInfo): TContentPart {
  if (!reads(model, file.mediaType)) return fileNote(file, 'this model cannot read that type');
  if (file.size === 0) return fileNote(file, 'it is empty');

  const maxBytes = Math.min(model.maxFileBytes ?? Infinity, model.maxTotalFileBytes ?? Infinity);
  return file.size > maxBytes ? fileNote(file, `this model takes at most ${maxBytes} bytes`) : file;
}

/**
 * How many of the oldest files must go, given the sizes of them all. Whenever a limit is passed, the count falls to
 * half of it, so that the provider's cache breaks now and then and not on every new file.
 */
export function countFilesToDrop(sizes: readonly number[], model: IModelInfo): number {
  const { maxFiles = Infinity, maxTotalFileBytes = Infinity } = model;
  let dropped = 0;
  let bytes = 0;

  sizes.forEach((size, index) => {
    bytes += size;
    const exceeds = (share: number): boolean =>
      index + 1 - dropped > maxFiles * share || bytes > maxTotalFileBytes * share;

    if (!exceeds(1)) return;
    while (dropped < index && exceeds(0.5)) bytes -= sizes[dropped++] ?? 0;
  });

  return dropped;
}

/** Turns the first `count` files into notes. */
export function dropOldestFiles(messages: TModelMessage[], count: number): TModelMessage[] {
  let remaining = count;
  const thin = (content: TContentPart[]): TContentPart[] =>
    content.map((part) =>
      part.type === 'file' && remaining-- > 0 ? fileNote(part, 'newer files need the room') : part,
    );

  return messages.map((message) => {
    if (remaining <= 0 || message.role === 'assistant') return message;
    if (message.role === 'user') return { ...message, content: thin(message.content) };
    return { ...message, results: message.results.map((result) => ({ ...result, content: thin(result.content) })) };
  });
}
