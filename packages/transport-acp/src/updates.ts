import type { ContentBlock, SessionUpdate } from '@agentclientprotocol/sdk';
import { noticeOf, replyViewOf, type TEntry } from '@holdfast/interface/log';
import type {
  IAssistantMessage,
  IInteractiveSession,
  IUserMessage,
  TEventOf,
  TMessage,
  TSessionEvent,
} from '@holdfast/interface/session';
import { type TNotices, withNotices } from '@holdfast/transport/adapter';
import { blocksOf, sourceBlocks, textBlock } from './content.js';
import type { IEditor } from './editor.js';
import { ReplyCalls } from './reply-calls.js';
import { KnownFacts } from './session-facts.js';
import { describeCall, describeResult, outputContent } from './tool-calls.js';
import { type TSummarised, withoutSummary } from './whole-conversation.js';

/** Each update replaces a call's output, so only its end is kept while it runs. */
const PROGRESS_LENGTH = 4000;
const CHUNKS = { thinking: 'agent_thought_chunk', text: 'agent_message_chunk' } as const;

type TChunkKind = keyof typeof CHUNKS;

/** One try at a reply. */
interface IPlace {
  messageId: string;
  attempt: number;
}

function chunkOf(kind: TChunkKind, { messageId, attempt }: IPlace, content: ContentBlock): SessionUpdate {
  return { sessionUpdate: CHUNKS[kind], messageId: `${messageId}:${attempt}:${kind}`, content };
}

/** Tells an editor, in order, what happens in one session. */
export class Updates {
  readonly #facts: KnownFacts;
  /** The output so far of each call that the editor has been told of and that has not ended. */
  readonly #calls = new Map<string, string>();
  readonly #replyCalls: ReplyCalls;
  #streamed = { messageId: '', attempt: 1, thinking: 0, text: 0 };
  #sent: Promise<void> = Promise.resolve();
  #isFollowing = false;

  constructor(
    private readonly session: IInteractiveSession,
    private readonly editor: IEditor,
  ) {
    this.#facts = new KnownFacts(session);
    this.#replyCalls = new ReplyCalls(session, (update) => this.#send(update));
  }

  /** Resolves when all that has happened so far has been sent. */
  flushed(): Promise<void> {
    return this.#sent;
  }

  /** Starts passing events on, unless it has already. */
  follow(): void {
    if (this.#isFollowing) return;

    this.#isFollowing = true;
    this.#facts.reset();
    this.session.subscribe((event) => this.#see(event));

    const { reply } = this.session.getState();
    if (reply) this.#streamed = { ...reply, thinking: reply.thinking.length, text: reply.text.length };
  }

  /** Sends the whole conversation and the reply in progress. Events go on from exactly there. */
  replay(summarised: TSummarised, notices: TNotices): Promise<void> {
    const { reply, turn, ...conversation } = this.session.getState();
    const { summary, messages } = withoutSummary(conversation, summarised);
    this.follow();
    this.#facts.reset();
    this.#calls.clear();
    this.#replyCalls.reset();
    this.#streamed = { messageId: '', attempt: 1, thinking: 0, text: 0 };

    if (summary) this.say(`Earlier messages were replaced by this summary:\n\n${summary}`);
    for (const message of withNotices(messages, notices)) {
      if (message.role === 'notice') this.say(message.text);
      else this.#sendMessage(message);
    }
    if (!turn) this.#replyCalls.endTurn();
    for (const { callId, status } of turn?.calls ?? []) if (status === 'running') this.#sendProgress(callId);

    if (reply) this.#sendChunk('thinking', reply, reply.thinking);
    if (reply) this.#sendChunk('text', reply, reply.text);
    return this.flushed();
  }

  /** Sends whichever of the mode, options, title, plan, commands and usage have changed. */
  sendFacts(): void {
    for (const fact of this.#facts.takeChanged()) this.#send(fact);
  }

  /** Shows text that is not the model's as a message of its own. */
  say(text: string): void {
    const content = textBlock(`\n\n${text}\n\n`);
    this.#send({ sessionUpdate: 'agent_message_chunk', messageId: crypto.randomUUID(), content });
  }

  /** Shows a notice, or a message in an editor that has no notices. */
  notice(severity: 'info' | 'warning', title: string): void {
    if (this.editor.capabilities().session?.notices) this.#send({ sessionUpdate: 'notice', severity, title });
    else this.say(title);
  }

  #send(updates: SessionUpdate | (() => Promise<SessionUpdate[]>)): void {
    const { client, report } = this.editor;
    const sessionId = this.session.getSessionId();

    const deliver = async (): Promise<void> => {
      for (const update of typeof updates === 'function' ? await updates() : [updates])
        await client.notify('session/update', { sessionId, update });
    };
    this.#sent = this.#sent.then(deliver).catch((error: unknown) => void report(error));
  }

  #see(event: TSessionEvent): void {
    this.#translate(event);
    this.#replyCalls.see(event);
    if ('seq' in event) this.sendFacts();
  }

  #translate(event: TSessionEvent): void {
    switch (event.type) {
      case 'text_delta':
      case 'thinking_delta':
        this.#sendChunk(event.type === 'text_delta' ? 'text' : 'thinking', event, event.text);
        break;
      case 'user_message':
        if (event.message.driverId !== this.editor.driverId) this.#sendMessage(event.message);
        break;
      case 'agent_message':
      case 'tool_end':
        this.#sendMessage(event.message);
        break;
      case 'tool_start':
        this.#sendStart(event);
        break;
      case 'tool_update':
        if (event.text) this.#sendProgress(event.callId, event.text);
        break;
      default:
        if ('seq' in event) this.#sendNotice(event);
    }
  }

  /**
   * An editor need not show a notice, so what its user must know goes into the conversation. That includes why a turn
   * stopped: the protocol has no reason for some ends, and none for a turn that another client started.
   */
  #sendNotice(entry: TEntry): void {
    const notice = noticeOf(entry, this.session.getState().tasks);
    // The request that started a turn fails with the turn's error.
    if (!notice || (entry.type === 'turn_end' && entry.outcome.status === 'failed')) return;

    if (entry.type === 'turn_end' || (entry.type === 'warning' && entry.code === 'file_left_out'))
      this.say(notice.text);
    else this.notice(notice.tone === 'muted' ? 'info' : 'warning', notice.text);
  }

  #sendMessage(message: TMessage): void {
    if (message.role === 'user') this.#sendUserMessage(message);
    else if (message.role === 'assistant') this.#sendReply(message);
    else if (this.#calls.delete(message.callId))
      this.#send(async () => [{ sessionUpdate: 'tool_call_update', ...(await describeResult(message, this.session)) }]);
  }

  #sendUserMessage({ id, content }: IUserMessage): void {
    this.#send(async () => {
      const blocks = await blocksOf(content, this.session);
      return blocks.map((block) => ({ sessionUpdate: 'user_message_chunk', messageId: id, content: block }));
    });
  }

  /** Sends what of a stored reply was not streamed, and then its sources. */
  #sendReply(message: IAssistantMessage): void {
    const { parts, sources } = replyViewOf(message);
    const fresh = { messageId: message.id, attempt: 1, thinking: 0, text: 0 };
    const streamed = this.#streamed.messageId === message.id ? { ...this.#streamed } : fresh;

    for (const part of parts) {
      if (part.type === 'tool_call') this.#sendCall(part);
      else if (part.type === 'provider_run') this.#replyCalls.sendRun(part);
      else if (part.type === 'file')
        this.#sendBlocks(part.isThinking ? 'thinking' : 'text', streamed, () => blocksOf([part], this.session));
      else {
        this.#sendChunk(part.type, streamed, part.text.slice(streamed[part.type]));
        streamed[part.type] = Math.max(0, streamed[part.type] - part.text.length);
      }
    }

    if (sources.length > 0) this.#sendBlocks('text', streamed, async () => sourceBlocks(sources));
    this.#replyCalls.endReply();
  }

  #sendBlocks(kind: TChunkKind, place: IPlace, read: () => Promise<ContentBlock[]>): void {
    this.#send(async () => (await read()).map((content) => chunkOf(kind, place, content)));
  }

  /** The protocol cannot take text back, so each new try at a reply is a message of its own. */
  #sendChunk(kind: TChunkKind, { messageId, attempt }: IPlace, text: string): void {
    if (text === '') return;

    const isSameTry = this.#streamed.messageId === messageId && this.#streamed.attempt === attempt;
    if (!isSameTry) this.#streamed = { messageId, attempt, thinking: 0, text: 0 };
    this.#streamed[kind] += text.length;

    this.#send(chunkOf(kind, { messageId, attempt }, textBlock(text)));
  }

  #sendCall(call: Parameters<typeof describeCall>[0]): void {
    this.#calls.set(call.callId, '');
    const update = { ...describeCall(call, this.session), status: 'pending' as const };

    if (this.#replyCalls.adopt(call.callId)) this.#send({ sessionUpdate: 'tool_call_update', ...update, content: [] });
    else this.#send({ sessionUpdate: 'tool_call', ...update });
  }

  #sendStart(event: TEventOf<'tool_start'>): void {
    if (!this.#calls.has(event.callId)) this.#sendCall(event);
    this.#send({ sessionUpdate: 'tool_call_update', ...describeCall(event, this.session), status: 'in_progress' });
  }

  #sendProgress(toolCallId: string, text = ''): void {
    const before = this.#calls.get(toolCallId);
    if (before === undefined) return;

    const output = (before + text).slice(-PROGRESS_LENGTH).toWellFormed();
    this.#calls.set(toolCallId, output);

    const content = output === '' ? undefined : [outputContent(output)];
    this.#send({ sessionUpdate: 'tool_call_update', toolCallId, status: 'in_progress', content });
  }
}
