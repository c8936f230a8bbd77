import { isRecord, type TJson, type TJsonObject } from '../../base/json.js';
import { isBlank } from '../../base/text.js';
import type { ITextPart, TContentPart, TReplyPart } from '../../model/content.js';
import type { IModelInfo, IModelToolResult, TModelMessage } from '../../model/model.js';
import type { IAssistantMessage, IToolMessage, IUserMessage, TMessage } from '../log/messages.js';
import { CALL_NOTES } from '../plan/end-call.js';
import { createCallIds } from './call-ids.js';
import { asSent, countFilesToDrop, dropOldestFiles, fileNote, type ILeftOutFile, NO_ROOM, whyUnfit } from './files.js';

type TReplyContent = Extract<TModelMessage, { role: 'assistant' }>['content'];

type TSentFile = Omit<ILeftOutFile, 'reason'>;

/** A conversation in the form that one model is sent. */
export interface ITranscript {
  add(message: TMessage): void;
  /** What has been added so far, valid as a request. Adding more only ever extends it. */
  read(): TModelMessage[];
  /** The files that `read` has notes in place of. */
  listLeftOut(): ILeftOutFile[];
}

function text(value: string): ITextPart {
  return { type: 'text', text: value.toWellFormed() };
}

function wellFormedJson(value: TJson): TJson {
  if (typeof value === 'string') return value.toWellFormed();
  if (Array.isArray(value)) return value.map(wellFormedJson);
  return isRecord(value) ? wellFormedObject(value) : value;
}

/** A copy in which no key or string holds half of a surrogate pair. */
export function wellFormedObject(object: TJsonObject): TJsonObject {
  return Object.fromEntries(Object.entries(object).map(([key, value]) => [key.toWellFormed(), wellFormedJson(value)]));
}

/** A model can call a tool by any name, but a provider refuses a history in which that name is illegal. */
function legalToolName(name: string): string {
  const legal = name.replace(/[^A-Za-z0-9_-]/g, '_');
  return (/^[A-Za-z_]/.test(legal) ? legal : `_${legal}`).slice(0, 64);
}

/** Starts an empty transcript for a model. Whatever messages it is given, what it gives back is a valid request. */
export function createTranscript(model: IModelInfo): ITranscript {
  const messages: TModelMessage[] = [];
  const sentFiles: TSentFile[] = [];
  const unfit: ILeftOutFile[] = [];
  const nextCallId = createCallIds();

  /** The results of the last reply's calls, by call id. Each starts as a note, until its real result is added. */
  let results: { callId: string; result: IModelToolResult; files: TSentFile[]; isReal: boolean }[] = [];

  /** A message's content. The files that stay files are added to `files`. */
  function contentOf({ id, content }: IUserMessage | IToolMessage, files: TSentFile[]): TContentPart[] {
    return content
      .filter((part) => part.type === 'file' || !isBlank(part.text))
      .map((part) =>
        part.type === 'file' ? filePart({ fileId: `${id}:${part.hash}`, file: part }, files) : text(part.text),
      );
  }

  function filePart({ fileId, file }: TSentFile, files: TSentFile[]): TContentPart {
    const reason = whyUnfit(file, model);
    if (reason !== undefined) {
      unfit.push({ fileId, file, reason });
      return text(fileNote(file, reason).text);
    }

    files.push({ fileId, file });
    return { ...asSent(file), name: file.name?.toWellFormed() };
  }

  function oldestToDrop(): TSentFile[] {
    const files = sentFiles.concat(...results.map((slot) => slot.files));
    return files.slice(
      0,
      countFilesToDrop(
        files.map(({ file }) => file.size),
        model,
      ),
    );
  }

  function resultsMessage(): TModelMessage {
    return { role: 'tool', results: results.map(({ result }) => result) };
  }

  function closeResults(): void {
    if (results.length === 0) return;

    messages.push(resultsMessage());
    for (const { files } of results) sentFiles.push(...files);
    results = [];
  }

  function replyPart(part: TReplyPart, isOwn: boolean): TReplyContent[number] | undefined {
    const own = isOwn && part.providerData ? { providerData: part.providerData } : {};

    if (part.type === 'text')
      return isBlank(part.text) ? undefined : { type: 'text', text: part.text.toWellFormed(), ...own };

    if (part.type === 'thinking') {
      const isEmpty = isBlank(part.text) && !part.providerData;
      return isOwn && !isEmpty ? { type: 'thinking', text: part.text.toWellFormed(), ...own } : undefined;
    }

    const id = nextCallId(part.callId, isOwn ? part.providerCallId : undefined);
    const toolName = legalToolName(part.toolName);
    const result = { id, toolName, content: [text(CALL_NOTES.outcome_unknown)], isError: true };
    results.push({ callId: part.callId, result, files: [], isReal: false });
    return { type: 'tool_call', id, toolName, input: wellFormedObject(part.input), ...own };
  }

  function addUserMessage(message: IUserMessage): void {
    const content = contentOf(message, sentFiles);
    messages.push({ role: 'user', content: content.length > 0 ? content : [text('[An empty message.]')] });
  }

  function addReply(reply: IAssistantMessage): void {
    // The reasoning of an interrupted reply may lack its signature.
    const isOwn = reply.modelId === model.id && reply.finishReason !== 'interrupted';
    const content = reply.content.map((part) => replyPart(part, isOwn)).filter((part) => part !== undefined);

    while (content.at(-1)?.type === 'thinking') content.pop();
    if (content.length === 0) return;

    if (messages.length === 0) messages.push({ role: 'user', content: [text('[The conversation starts here.]')] });
    messages.push({ role: 'assistant', content });
  }

  function addResult(message: IToolMessage): void {
    const { callId, status } = message;
    const slot = results.find((candidate) => candidate.callId === callId && !candidate.isReal);
    if (!slot) return;

    const content = contentOf(message, slot.files);
    slot.isReal = true;
    slot.result = {
      ...slot.result,
      content: content.length > 0 ? content : [text('[No output.]')],
      isError: status !== 'ok',
    };
  }

  return {
    add(message): void {
      if (message.role !== 'tool') closeResults();

      if (message.role === 'user') addUserMessage(message);
      if (message.role === 'assistant') addReply(message);
      if (message.role === 'tool') addResult(message);
    },

    read(): TModelMessage[] {
      const all = messages.concat(results.length > 0 ? [resultsMessage()] : []);
      const dropCount = oldestToDrop().length;
      return dropCount > 0 ? dropOldestFiles(all, dropCount) : all;
    },

    listLeftOut: () => [...unfit, ...oldestToDrop().map((dropped) => ({ ...dropped, reason: NO_ROOM }))],
  };
}
