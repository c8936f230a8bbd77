import type { ISessionState } from '@holdfast/interface/log';
import { type IToolCallPart, textOf } from '@holdfast/interface/model';
import type { IAssistantMessage, IToolMessage, TPrompt, TStopReason } from '@holdfast/interface/session';
import type { INotice } from '@holdfast/transport/adapter';
import { z } from 'zod';
import {
  callsOf,
  failureOf,
  type IStaffWait,
  type ITurnWriter,
  type TClose,
  type TProse,
} from '../front-end/follow-turn.js';
import type { EventStream } from '../server/event-stream.js';
import { replyMessageId, type TPostedPart } from './request.js';

const FINISH_REASONS: Partial<Record<TStopReason, string>> = {
  completed: 'stop',
  refusal: 'content-filter',
  max_output: 'length',
};

const PROMPT_PARTS = ['data-question', 'data-waiting'];

const QUEUED_BEHIND_PROMPT =
  'The message is queued behind a turn that waits for an approval or an answer. It runs once that is given.';

const STARTS_AGAIN = 'That reply failed part of the way through, so it does not count. It starts again.';

/** Writes a turn as chunks of one UI message, going on from the parts of it that the client has. */
export class ChunkWriter implements ITurnWriter {
  /** What the client shows, by part id. */
  readonly #shown = new Map<string, string>();
  readonly #openParts = new Map<string, TProse>();
  readonly #calls = new Set<string>();
  readonly #steps = new Set<string>();
  #isInStep = false;

  constructor(
    private readonly stream: EventStream,
    private readonly turnId: string,
    private readonly held: TPostedPart[],
    private readonly wholeReplies: boolean,
  ) {
    for (const { type, text = '', toolCallId, providerMetadata } of held) {
      if (toolCallId !== undefined) this.#calls.add(toolCallId);

      const mark = providerMetadata?.holdfast;
      if (!mark || mark.isVoid) continue;

      const id = `${mark.replyId}:${type}`;
      this.#shown.set(id, (this.#shown.get(id) ?? '') + text);
      this.#steps.add(mark.replyId);
    }
  }

  open({ ledger }: ISessionState): void {
    this.#send({ type: 'start', messageId: replyMessageId(this.turnId) });

    for (const { type, id, data } of this.held) {
      if (!PROMPT_PARTS.includes(type) || !z.util.isObject(data)) continue;
      this.#send({ type, id, data: { ...data, isOpen: ledger.prompts.some(({ promptId }) => promptId === id) } });
    }
  }

  prose(replyId: string, kind: TProse, text: string, isFinal: boolean): void {
    if (this.wholeReplies && !isFinal) return;

    const id = `${replyId}:${kind}`;
    const shown = this.#shown.get(id) ?? '';
    if (!isFinal && shown.startsWith(text)) return;

    // The protocol cannot take text back, so a retry that says something else can only mark the old part.
    const kept = text.startsWith(shown) ? shown : '';
    if (kept !== shown) this.#takeBack(id, replyId, kind);

    this.#shown.set(id, text);
    if (text !== kept) this.#append(id, replyId, kind, text.slice(kept.length));
    if (isFinal) this.#endPart(id);
  }

  call(reply: IAssistantMessage, { callId, toolName, input }: IToolCallPart): void {
    if (this.#calls.has(callId)) return;
    if (!callsOf(reply).some((call) => this.#calls.has(call.callId))) this.#startStep(reply.id);

    this.#calls.add(callId);
    this.#send({ type: 'tool-input-available', toolCallId: callId, toolName, input, providerExecuted: true });
  }

  result(message: IToolMessage): void {
    const { callId: toolCallId, status } = message;
    if (!this.#calls.has(toolCallId)) return;

    // The SDK accepts a denied part only if it holds the person's refusal.
    const approval = this.held.find((part) => part.toolCallId === toolCallId)?.approval;
    if (status === 'ok') this.#send({ type: 'tool-output-available', toolCallId, output: textOf(message) });
    else if (status === 'denied' && approval?.approved === false)
      this.#send({ type: 'tool-output-denied', toolCallId });
    else this.#send({ type: 'tool-output-error', toolCallId, errorText: failureOf(message) });
  }

  /** It starts no step, since `useChat` looks for approvals only in the last. */
  notice({ id, text }: INotice): void {
    if (this.#shown.has(`${id}:text`)) return;

    this.#sendText(id, text, { replyId: id, isNotice: true });
  }

  waitForStaff({ promptId, ...data }: IStaffWait): void {
    this.#send({ type: 'data-waiting', id: promptId, data });
  }

  close(close: TClose): void {
    for (const id of this.#openParts.keys()) this.#endPart(id);

    if (close.status === 'failed') this.#send({ type: 'error', errorText: close.error.message });
    else if (close.status === 'waiting') this.#wait(close.prompts.filter(({ turnId }) => turnId === this.turnId));
    else
      this.#finish(FINISH_REASONS[close.stopReason] ?? 'other', { stopReason: close.stopReason, usage: close.usage });

    this.stream.send({ data: '[DONE]' });
  }

  /** A page that shows void parts is told what this one was. One that leaves them out leaves that out too. */
  #takeBack(id: string, replyId: string, kind: TProse): void {
    this.#endPart(id, { holdfast: { replyId, isVoid: true } });
    if (kind === 'text') this.#sendText(`${id}:void`, STARTS_AGAIN, { replyId, isVoid: true, isNotice: true });
  }

  #sendText(id: string, text: string, holdfast: object): void {
    this.#send({ type: 'text-start', id, providerMetadata: { holdfast } });
    this.#send({ type: 'text-delta', id, delta: text });
    this.#send({ type: 'text-end', id });
  }

  #wait(prompts: TPrompt[]): void {
    for (const prompt of prompts) this.#ask(prompt);

    if (prompts.length > 0) this.#finish('tool-calls');
    else this.#send({ type: 'error', errorText: QUEUED_BEHIND_PROMPT });
  }

  #ask(prompt: TPrompt): void {
    const { promptId, callId: toolCallId } = prompt;

    if (prompt.type === 'ask_request') {
      const { question, options, multiple, allowOther, schema } = prompt;
      const data = { question, options, multiple, allowOther, schema, toolCallId, isOpen: true };
      this.#send({ type: 'data-question', id: promptId, data });
      return;
    }

    const approvalDescriptor = { input: prompt.input, effect: prompt.effect, preview: prompt.preview };
    this.#send({ type: 'tool-approval-request', approvalId: promptId, toolCallId, approvalDescriptor });
  }

  #finish(finishReason: string, messageMetadata?: object): void {
    if (this.#isInStep) this.#send({ type: 'finish-step' });
    this.#send({ type: 'finish', finishReason, messageMetadata });
  }

  #startStep(replyId: string): void {
    if (this.#steps.has(replyId)) return;

    for (const id of this.#openParts.keys()) this.#endPart(id);
    if (this.#isInStep) this.#send({ type: 'finish-step' });

    this.#steps.add(replyId);
    this.#isInStep = true;
    this.#send({ type: 'start-step' });
  }

  #append(id: string, replyId: string, kind: TProse, delta: string): void {
    this.#startStep(replyId);
    if (!this.#openParts.has(id))
      this.#send({ type: `${kind}-start`, id, providerMetadata: { holdfast: { replyId } } });

    this.#openParts.set(id, kind);
    this.#send({ type: `${kind}-delta`, id, delta });
  }

  #endPart(id: string, providerMetadata?: object): void {
    const kind = this.#openParts.get(id);
    if (kind) this.#send({ type: `${kind}-end`, id, providerMetadata });
    this.#openParts.delete(id);
  }

  #send(chunk: object): void {
    this.stream.send({ data: JSON.stringify(chunk) });
  }
}
