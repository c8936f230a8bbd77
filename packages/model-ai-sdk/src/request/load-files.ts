import type { LanguageModelV3FilePart, LanguageModelV3TextPart } from '@ai-sdk/provider';
import type { IFilePart, IModelRequest, TContentPart, TModelMessage } from '@holdfast/interface/model';
import { toBase64 } from '@holdfast/interface/session';

/** Text, or a file with its bytes in base64. */
export type TLoadedPart = LanguageModelV3TextPart | (LanguageModelV3FilePart & { data: string });

/** The files of a request, by the parts that name them. */
export type TLoadedFiles = ReadonlyMap<IFilePart, TLoadedPart>;

function filesIn(messages: readonly TModelMessage[]): IFilePart[] {
  const files: IFilePart[] = [];

  function collect({ content }: { content: readonly TContentPart[] }): void {
    for (const part of content) if (part.type === 'file') files.push(part);
  }

  for (const message of messages) {
    if (message.role === 'user') collect(message);
    else if (message.role === 'tool') message.results.forEach(collect);
  }
  return files;
}

/** Every file is encoded again for each call, and Node's encoder is far faster than the portable one. */
function encode(bytes: Uint8Array): string {
  if (typeof Buffer === 'undefined') return toBase64(bytes);
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength).toString('base64');
}

function toLoadedPart({ mediaType, name }: IFilePart, bytes: Uint8Array): TLoadedPart {
  if (!mediaType.startsWith('text/')) return { type: 'file', data: encode(bytes), mediaType, filename: name };

  const label = name === undefined ? 'A text file' : `The file ${JSON.stringify(name)}`;
  return { type: 'text', text: `[${label}:]\n${new TextDecoder().decode(bytes)}` };
}

/** Reads all the files first, since waiting once for each message would cost more than converting it. */
export async function loadFiles(request: IModelRequest): Promise<TLoadedFiles> {
  const loaded = new Map<IFilePart, TLoadedPart>();
  for (const file of filesIn(request.messages)) loaded.set(file, toLoadedPart(file, await request.readBlob(file.hash)));
  return loaded;
}
