import { isRecord, type TJson, type TJsonObject } from '../../base/json.js';
import { isBlank } from '../../base/text.js';
import type {
  IGeneratedFilePart,
  IProviderResultPart,
  ITextPart,
  IToolCallPart,
  TContentPart,
  TReplyPart,
} from '../../model/content.js';
import type { IModelInfo, IModelToolCall, IModelToolResult, TModelMessage } from '../../model/model.js';
import { deepFreeze } from '../contract/frozen.js';
import type { IAssistantMessage, IToolMessage, IUserMessage, TMessage } from '../log/messages.js';
import { makerOf } from '../log/messages.js';
import { CALL_NOTES } from '../plan/end-call.js';
import { createCallIds } from './call-ids.js';
import { asSent, countFilesToDrop, dropOldestFiles, fileNote, type ILeftOutFile, NO_ROOM, whyUnfit } from './files.js';
import { hasProviderRun, retellResult } from './provider-runs.js';

type TReplyContent = Extract<TModelMessage, { role: 'assistant' }>['content'];

const NO_OUTPUT = '[No output.]';

type TSentFile = Omit<ILeftOutFile, 'reason'>;

interface IResultSlot {
  result: IModelToolResult;
  files: TSentFile[];
}

/** A conversation in the form that one model is sent. */
export interface ITranscript {
  add(message: TMessage): void;
  /** What has been added so far, valid as a request. The messages are frozen, and adding more only ever extends it. */
  read(): TModelMessage[];
  /** The files that `read` has notes in place of. */
  listLeftOut(): ILeftOutFile[];
  /** Whether `read` may have a file in it. */
  hasFiles(): boolean;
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
  /** The arguments of the calls that providers ran, by their ids there. */
  const providerInputs = new Map<string | undefined, TJson>();

  /** The results of the last reply's calls, in order. Each starts as a note, until its real result is added. */
  let results: IResultSlot[] = [];
  /** Those that have no real result yet, by call id. An imported reply may use an id twice. */
  const openResults = new Map<string, IResultSlot[]>();
  /** Kept so that the next request has the same object, by which a model knows what it has seen. */
  let lastResults: TModelMessage | undefined;

  function push(message: TModelMessage): void {
    messages.push(deepFreeze(message));
  }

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

  function allFiles(): TSentFile[] {
    return sentFiles.concat(results.flatMap((slot) => slot.files));
  }

  function oldestToDrop(): TSentFile[] {
    const files = allFiles();
    return files.slice(
      0,
      countFilesToDrop(
        files.map(({ file }) => file.size),
        model,
      ),
    );
  }

  function resultsMessage(): TModelMessage {
    lastResults ??= deepFreeze({ role: 'tool', results: results.map(({ result }) => result) });
    return lastResults;
  }

  function closeResults(): void {
    if (results.length === 0) return;

    push(resultsMessage());
    for (const { files } of results) sentFiles.push(...files);
    results = [];
    openResults.clear();
    lastResults = undefined;
  }

  function callPart(part: IToolCallPart, isOwn: boolean): IModelToolCall {
    const { callId, providerCallId, providerData } = part;
    const approvalId = isOwn ? part.approvalId : undefined;
    if (part.approvalId !== undefined) providerInputs.set(providerCallId, part.input);

    // The provider's result will name a call that it runs by its own id and name.
    const named =
      approvalId === undefined
        ? { id: nextCallId(callId, isOwn ? providerCallId : undefined), toolName: legalToolName(part.toolName) }
        : { id: providerCallId ?? approvalId, toolName: part.toolName };

    const approval = approvalId === undefined ? {} : { approval: { approvalId, isApproved: false } };
    const result = { ...named, content: [text(CALL_NOTES.outcome_unknown)], isError: true, ...approval };
    const slot = { result, files: [] };
    results.push(slot);
    openResults.set(callId, [...(openResults.get(callId) ?? []), slot]);

    const own = { ...(isOwn && providerData && { providerData }), ...(approvalId !== undefined && { approvalId }) };
    return { type: 'tool_call', ...named, input: wellFormedObject(part.input), ...own };
  }

  /** A model gets back the files that it made. Another is told of them, since few take a file from the assistant. */
  function generatedFile(id: string, file: IGeneratedFilePart, isOwn: boolean): TReplyContent {
    if (!isOwn) return file.isThinking ? [] : [text(fileNote(file, 'another model made it').text)];

    return [filePart({ fileId: `${id}:${file.hash}`, file }, sentFiles)];
  }

  function replyParts(reply: IAssistantMessage, part: TReplyPart, isOwn: boolean): TReplyContent {
    const own = isOwn && part.providerData ? { providerData: part.providerData } : {};

    switch (part.type) {
      case 'text':
        return isBlank(part.text)
          ? []
          : [{ ...text(part.text), ...own, ...(isOwn && part.citations && { citations: part.citations }) }];
      case 'thinking':
        return isOwn && (part.providerData || !isBlank(part.text)) ? [{ ...part, text: part.text.toWellFormed() }] : [];
      case 'tool_call':
        return [callPart(part, isOwn)];
      case 'file':
        return generatedFile(reply.id, part, isOwn);
      case 'source':
        return [];
      case 'provider_call':
        providerInputs.set(part.id, part.input);
        return isOwn ? [{ ...part, input: wellFormedJson(part.input) }] : [];
      case 'provider_result':
        return [{ ...part, output: wellFormedJson(part.output) }];
      case 'opaque':
        return isOwn ? [part] : [];
    }
  }

  function pushReply(content: TReplyContent): void {
    while (content.at(-1)?.type === 'thinking') content.pop();
    if (content.length === 0) return;

    if (messages.length === 0) push({ role: 'user', content: [text('[The conversation starts here.]')] });
    push({ role: 'assistant', content });
  }

  /** What a provider's tool gave is from outside, so it becomes a call's result and never the model's own words. */
  function pushAsOrdinaryCall(before: TReplyContent, part: IProviderResultPart): void {
    const named = { id: nextCallId(part.id), toolName: legalToolName(part.toolName) };
    const given = providerInputs.get(part.id) ?? {};
    const input = wellFormedObject(isRecord(given) ? given : { input: given });
    const retold = retellResult(part);

    pushReply([...before, { type: 'tool_call', ...named, input }]);
    const content = [text(isBlank(retold) ? NO_OUTPUT : retold)];
    push({ role: 'tool', results: [{ ...named, content, isError: part.isError === true }] });
  }

  function addUserMessage(message: IUserMessage): void {
    const content = contentOf(message, sentFiles);
    push({ role: 'user', content: content.length > 0 ? content : [text('[An empty message.]')] });
  }

  function addReply(reply: IAssistantMessage): void {
    const isOwn = makerOf(reply) === model.id;
    const content: TReplyContent = [];
    const retoldUpTo = isOwn ? -1 : reply.content.findLastIndex((part) => part.type === 'provider_result');

    // Our own calls are answered after the whole reply, so they wait until the provider's have been retold.
    const retold = reply.content.slice(0, retoldUpTo + 1);
    const ordered = [
      ...retold.filter((part) => part.type !== 'tool_call'),
      ...retold.filter((part) => part.type === 'tool_call'),
      ...reply.content.slice(retoldUpTo + 1),
    ];

    for (const part of ordered) {
      if (part.type === 'provider_result' && !isOwn) pushAsOrdinaryCall(content.splice(0), part);
      else content.push(...replyParts(reply, part, isOwn));
    }
    pushReply(content);

    // A model goes on unasked only in the middle of what its provider runs.
    const isLeftLast = reply.finishReason === 'paused' && results.length === 0 && messages.at(-1)?.role === 'assistant';
    if (isLeftLast && !(isOwn && hasProviderRun(reply))) push({ role: 'user', content: [text('[Go on.]')] });
  }

  function addResult(message: IToolMessage): void {
    const { callId, status } = message;
    const slot = openResults.get(callId)?.shift();
    if (!slot) return;

    const content = contentOf(message, slot.files);
    const { approval } = slot.result;
    lastResults = undefined;
    slot.result = {
      ...slot.result,
      content: content.length > 0 ? content : [text(NO_OUTPUT)],
      isError: status !== 'ok',
      ...(approval && { approval: { ...approval, isApproved: status === 'ok' } }),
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

    hasFiles: () => allFiles().length > 0,
    listLeftOut: () => [...unfit, ...oldestToDrop().map((dropped) => ({ ...dropped, reason: NO_ROOM }))],
  };
}
