import type { IFilePart } from '@holdfast/interface/model';
import { createError, fromBase64, hashBlob, type IAttachment, LIMITS } from '@holdfast/interface/session';

/** Files as a message refers to them, and the bytes that go to the store with it. */
export interface IStoredFiles {
  parts: IFilePart[];
  blobs: Map<string, Uint8Array>;
}

/** Names each file by its content. */
export async function toStoredFiles(attachments: readonly IAttachment[] = []): Promise<IStoredFiles> {
  const files: IStoredFiles = { parts: [], blobs: new Map() };

  for (const { data, mediaType, name } of attachments) {
    const bytes = typeof data === 'string' ? fromBase64(data) : new Uint8Array(data);
    if (bytes.length > LIMITS.attachmentBytes) {
      throw createError('too_large', `A file has ${bytes.length} bytes, and the limit is ${LIMITS.attachmentBytes}.`);
    }

    const hash = await hashBlob(bytes);
    files.blobs.set(hash, bytes);
    files.parts.push({ type: 'file', hash, mediaType: mediaType.toLowerCase(), size: bytes.length, name });
  }

  return files;
}
