import type { ISessionState } from '@holdfast/interface/log';
import { type IFilePart, textOf } from '@holdfast/interface/model';
import type { IAssistantMessage, IUserMessage, TMessage } from '@holdfast/interface/session';
import { type TNotices, withNotices } from '@holdfast/transport/adapter';
import { callsOf, reasoningOf, type TProse } from '../front-end/follow-turn.js';
import { filesIn, textIn } from './content.js';
import { withoutContext } from './page-context.js';
import type { IRunInput } from './run-input.js';

/** A message as AG-UI has it. */
export interface IThreadMessage {
  id: string;
  role: string;
  content: unknown;
  toolCalls?: { id: string; type: 'function'; function: { name: string; arguments: string } }[];
  toolCallId?: string;
  error?: string;
}

/** The id of the message that holds a reply's text or its reasoning. */
export function proseId(replyId: string, kind: TProse): string {
  return kind === 'text' ? replyId : `${replyId}:reasoning`;
}

function filePart({ hash, mediaType }: IFilePart): object {
  const type = /^(image|audio|video)\//.exec(mediaType)?.[1] ?? 'document';
  return { type, source: { type: 'file', value: hash, provider: 'holdfast', mimeType: mediaType } };
}

/** A client that sent files keeps its own copy of them. Any other is given their hashes. */
function fromUser(id: string, message: Pick<IUserMessage, 'content'>, { messages }: IRunInput): IThreadMessage {
  const text = withoutContext(textOf(message));
  const files = message.content.filter((part) => part.type === 'file');
  if (files.length === 0) return { id, role: 'user', content: text };

  const posted = messages.find((candidate) => candidate.id === id)?.content;
  if (posted !== undefined && textIn(posted) === text) return { id, role: 'user', content: posted };

  // The stored text has a note for each part that was left out.
  const shown = posted === undefined ? files.map(filePart) : filesIn(posted);
  return { id, role: 'user', content: [{ type: 'text', text }, ...shown] };
}

function fromReply(reply: IAssistantMessage): IThreadMessage[] {
  const reasoning = reasoningOf(reply);
  const toolCalls = callsOf(reply).map(({ callId, toolName, input }) => ({
    id: callId,
    type: 'function' as const,
    function: { name: toolName, arguments: JSON.stringify(input) },
  }));

  return [
    ...(reasoning === '' ? [] : [{ id: proseId(reply.id, 'reasoning'), role: 'reasoning', content: reasoning }]),
    { id: reply.id, role: 'assistant', content: textOf(reply), ...(toolCalls.length > 0 && { toolCalls }) },
  ];
}

/** The conversation and the messages that wait to join it. A turn's first message has the turn's id. */
export function snapshotOf(
  { branch, ledger }: ISessionState,
  input: IRunInput,
  notices: TNotices,
  isWanted: (message: TMessage) => boolean = () => true,
): IThreadMessage[] {
  const opened = new Set<string>();

  const stored = withNotices(branch.messages.filter(isWanted), notices).flatMap((message): IThreadMessage[] => {
    const { id, turnId = id } = message;
    if (message.role === 'notice') return [{ id, role: 'assistant', content: message.text }];
    if (message.role === 'assistant') return fromReply(message);

    if (message.role === 'tool') {
      const error = message.status === 'ok' ? undefined : message.status;
      return [{ id, role: 'tool', toolCallId: message.callId, content: textOf(message), error }];
    }

    // What no person said reaches a `chat` caller as an empty message.
    if (message.content.length === 0) return [];

    const ownId = opened.has(turnId) ? id : turnId;
    opened.add(turnId);
    return [fromUser(ownId, message, input)];
  });

  const waiting = [...(ledger.turn?.phase === 'opening' ? [ledger.turn] : []), ...ledger.queue]
    .filter(({ directCall, input: text, attachments }) => !directCall && (text !== '' || attachments?.length))
    .map(({ turnId, input: text, attachments = [] }) =>
      fromUser(turnId, { content: [{ type: 'text', text }, ...attachments] }, input),
    );
  return [...stored, ...waiting];
}
