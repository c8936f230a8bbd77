import type { ISessionState } from '@holdfast/interface/log';
import { type IToolCallPart, textOf } from '@holdfast/interface/model';
import type { IAssistantMessage, IToolMessage, TMessage } from '@holdfast/interface/session';
import type { INotice, TNotices } from '@holdfast/transport/adapter';
import type { IStaffWait, ITurnWriter, TClose, TProse } from '../front-end/follow-turn.js';
import type { EventStream } from '../server/event-stream.js';
import { interruptOf } from './interrupts.js';
import type { IRunInput } from './run-input.js';
import { type IThreadMessage, proseId, snapshotOf } from './snapshot.js';

const PROTOCOL_VERSION = '1.0';

const PROSE = {
  text: {
    role: 'assistant',
    start: ['TEXT_MESSAGE_START'],
    content: 'TEXT_MESSAGE_CONTENT',
    end: ['TEXT_MESSAGE_END'],
  },
  reasoning: {
    role: 'reasoning',
    start: ['REASONING_START', 'REASONING_MESSAGE_START'],
    content: 'REASONING_MESSAGE_CONTENT',
    end: ['REASONING_MESSAGE_END', 'REASONING_END'],
  },
} as const;

/** Writes a turn as the events of one run, between two snapshots that put the client's history right. */
export class EventWriter implements ITurnWriter {
  /** The ids of the messages and calls that the client has in full. */
  readonly #complete = new Set<string>();
  /** What the client shows of the messages that are being streamed. */
  readonly #streaming = new Map<string, { kind: TProse; text: string }>();
  readonly #notices: Map<string, readonly INotice[]>;

  constructor(
    private readonly stream: EventStream,
    private readonly input: IRunInput,
    notices: TNotices,
    private readonly turnId = '',
  ) {
    // Those of the run's own turn come after its messages.
    this.#notices = new Map([...notices].filter(([id]) => id !== turnId));
  }

  /** A run with no turn to follow only gives the conversation. */
  showIdle(state: ISessionState | undefined): void {
    this.#sendRun('RUN_STARTED', { protocolVersion: PROTOCOL_VERSION });
    this.#sendSnapshot(state ? snapshotOf(state, this.input, this.#notices) : []);
    this.#sendRun('RUN_FINISHED', { outcome: { type: 'success' } });
  }

  open(state: ISessionState): void {
    const posted = new Set(this.input.messages.map(({ id }) => id));
    const isHistory = ({ id, role, turnId }: TMessage): boolean =>
      turnId !== this.turnId || role === 'user' || posted.has(id);

    const history = snapshotOf(state, this.input, this.#notices, isHistory);
    for (const { id, toolCalls = [] } of history) {
      this.#complete.add(id);
      for (const call of toolCalls) this.#complete.add(call.id);
    }

    // A client keeps reasoning that a snapshot leaves out, so what was cut off has to be emptied by name.
    const replyIds = [state.ledger.turn?.messageId ?? '', ...state.branch.messages.map(({ id }) => id)];
    const cutOff = replyIds
      .map((id) => proseId(id, 'reasoning'))
      .filter((id) => posted.has(id) && !this.#complete.has(id));

    this.#sendRun('RUN_STARTED', { protocolVersion: PROTOCOL_VERSION });
    this.#sendSnapshot([...history, ...cutOff.map((id) => ({ id, role: 'reasoning', content: '' }))]);
  }

  prose(replyId: string, kind: TProse, text: string, isFinal: boolean, state: ISessionState): void {
    const messageId = proseId(replyId, kind);
    const shown = this.#streaming.get(messageId)?.text ?? '';
    if (this.#complete.has(messageId) || (!isFinal && shown.startsWith(text))) return;

    const kept = text.startsWith(shown) ? shown : '';
    if (kept !== shown) this.#takeBack(messageId, kind, replyId, state);
    if (text !== kept) this.#append(messageId, kind, text, text.slice(kept.length));
    if (!isFinal) return;

    this.#end(messageId);
    this.#complete.add(messageId);
  }

  call(reply: IAssistantMessage, { callId: toolCallId, toolName, input }: IToolCallPart): void {
    if (this.#complete.has(toolCallId)) return;
    this.#complete.add(toolCallId);

    this.#send({ type: 'TOOL_CALL_START', toolCallId, toolCallName: toolName, parentMessageId: reply.id });
    this.#send({ type: 'TOOL_CALL_ARGS', toolCallId, delta: JSON.stringify(input) });
    this.#send({ type: 'TOOL_CALL_END', toolCallId });
  }

  result(message: IToolMessage): void {
    const { id: messageId, callId: toolCallId } = message;
    if (this.#complete.has(messageId)) return;

    this.#complete.add(messageId);
    this.#send({ type: 'TOOL_CALL_RESULT', messageId, toolCallId, role: 'tool', content: textOf(message) });
  }

  notice(notice: INotice): void {
    const { id, text } = notice;
    this.#notices.set(this.turnId, [...(this.#notices.get(this.turnId) ?? []), notice]);

    this.#append(id, 'text', text, text);
    this.#end(id);
  }

  waitForStaff(value: IStaffWait): void {
    this.#send({ type: 'CUSTOM', name: 'waiting', value });
  }

  close(close: TClose, state: ISessionState): void {
    for (const messageId of this.#streaming.keys()) this.#end(messageId);
    this.#sendSnapshot(snapshotOf(state, this.input, this.#notices));

    if (close.status === 'failed') {
      this.#send({ type: 'RUN_ERROR', code: close.error.code, message: close.error.message });
    } else if (close.status === 'waiting') {
      this.#sendRun('RUN_FINISHED', { outcome: { type: 'interrupt', interrupts: close.prompts.map(interruptOf) } });
    } else if (close.stopReason === 'aborted' || close.stopReason === 'interrupted') {
      this.#sendRun('RUN_FINISHED', { outcome: { type: 'cancelled' } });
    } else {
      const { response, stopReason, usage } = close;
      this.#sendRun('RUN_FINISHED', { outcome: { type: 'success' }, result: { response, stopReason, usage } });
    }
  }

  /** Empties a message that a failed attempt began, and leaves the rest of its reply as the client has it. */
  #takeBack(messageId: string, kind: TProse, replyId: string, state: ISessionState): void {
    this.#streaming.set(messageId, { kind, text: '' });

    const stored = snapshotOf(state, this.input, this.#notices, ({ id }) => id !== replyId);
    const reasoning = snapshotOf(state, this.input, this.#notices).filter(
      ({ id }) => id === proseId(replyId, 'reasoning') && this.#complete.has(id),
    );
    const partial = [...this.#streaming].map(([id, shown]) => ({
      id,
      role: PROSE[shown.kind].role,
      content: shown.text,
    }));
    this.#sendSnapshot([...stored, ...reasoning, ...partial]);
  }

  #append(messageId: string, kind: TProse, text: string, delta: string): void {
    const { role, start, content } = PROSE[kind];

    if (!this.#streaming.has(messageId)) {
      for (const type of start) this.#send({ type, messageId, ...(type !== 'REASONING_START' && { role }) });
    }
    this.#streaming.set(messageId, { kind, text });
    this.#send({ type: content, messageId, delta });
  }

  #end(messageId: string): void {
    const shown = this.#streaming.get(messageId);
    if (!shown) return;

    for (const type of PROSE[shown.kind].end) this.#send({ type, messageId });
    this.#streaming.delete(messageId);
  }

  #sendRun(type: string, fields: object = {}): void {
    this.#send({ type, threadId: this.input.threadId, runId: this.input.runId, ...fields });
  }

  #sendSnapshot(messages: IThreadMessage[]): void {
    this.#send({ type: 'MESSAGES_SNAPSHOT', messages });
  }

  #send(event: object): void {
    this.stream.send({ data: JSON.stringify(event) });
  }
}
