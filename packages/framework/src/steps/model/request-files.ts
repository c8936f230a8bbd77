import { describeLeftOut, type ILeftOutFile, isTextFile, readsType } from '@holdfast/interface/internal';
import type { ISessionState, TEntryDraft } from '@holdfast/interface/log';
import {
  type IModelInfo,
  type IModelRequest,
  partsOf,
  type TContentPart,
  type TModelMessage,
} from '@holdfast/interface/model';

/** Files that one warning names. */
const MAX_NAMED = 10;

/** Tells the user of the files that the model is not sent, once for each. */
export function warnOfLeftOut(
  { branch }: ISessionState,
  turnId: string,
  leftOut: readonly ILeftOutFile[],
): TEntryDraft[] {
  const known = new Set(branch.filesLeftOut);
  const news = leftOut.filter(({ fileId }) => !known.has(fileId));
  if (news.length === 0) return [];

  const sentences = news.slice(0, MAX_NAMED).map(({ file, reason }) => describeLeftOut(file, reason));
  if (news.length > MAX_NAMED) sentences.push(`So are ${news.length - MAX_NAMED} more files.`);

  return [
    { type: 'files_left_out', turnId, fileIds: news.map(({ fileId }) => fileId) },
    { type: 'warning', turnId, code: 'file_left_out', message: sentences.join(' ') },
  ];
}

/** Whether a request has any file in it. */
export function hasFiles({ messages }: IModelRequest): boolean {
  return messages.some((message) => partsOf(message).some((part) => part.type === 'file'));
}

/** A model that takes no text files still reads text, so it gets their content in their place. */
export async function inlineTextFiles(request: IModelRequest, model: IModelInfo): Promise<IModelRequest> {
  if (readsType(model, 'text/plain') || !hasFiles(request)) return request;

  async function inlinePart(part: TContentPart): Promise<TContentPart> {
    if (part.type !== 'file' || !isTextFile(part)) return part;

    const label = part.name === undefined ? 'A text file' : `The file ${JSON.stringify(part.name)}`;
    const text = new TextDecoder(part.charset).decode(await request.readBlob(part.hash));
    return { type: 'text', text: `[${label}:]\n${text}` };
  }

  async function inlineIn<THolder extends { content: TContentPart[] }>(holder: THolder): Promise<THolder> {
    return { ...holder, content: await Promise.all(holder.content.map(inlinePart)) };
  }

  async function inlineMessage(message: TModelMessage): Promise<TModelMessage> {
    if (message.role === 'tool') return { ...message, results: await Promise.all(message.results.map(inlineIn)) };
    return message.role === 'user' ? inlineIn(message) : message;
  }

  return { ...request, messages: await Promise.all(request.messages.map(inlineMessage)) };
}
