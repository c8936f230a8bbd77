import { truncateMiddle } from '@holdfast/interface/log';
import { textOf } from '@holdfast/interface/model';
import type { TMessage } from '@holdfast/interface/session';
import { describeCall, indent } from './wording.js';

const MAX_RESULT_LENGTH = 2000;

/** A stored message, for a person to read. */
export function describeMessage(message: TMessage): string {
  const text = textOf(message);

  if (message.role === 'tool') {
    return `${message.toolName} (${message.status}):\n${indent(truncateMiddle(text, MAX_RESULT_LENGTH))}`;
  }

  const extras = message.content.flatMap((part) => {
    if (part.type === 'tool_call') return [`* ${describeCall(part)}`];
    return part.type === 'file' ? [`[${part.name ?? part.mediaType}]`] : [];
  });

  const speaker = message.role === 'user' ? 'user' : message.modelId;
  return `${speaker}:\n${indent([text, ...extras].filter(Boolean).join('\n'))}`;
}
