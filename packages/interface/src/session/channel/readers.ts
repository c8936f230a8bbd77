import type { IErrorData } from '../../base/errors.js';
import type { InteractionEvent } from './channel.js';

/** The text of each finished reply, in order. */
export function readAssistantReplies(events: readonly InteractionEvent[]): string[] {
  return events.flatMap((event) => (event.type === 'assistant-done' && event.text !== '' ? [event.text] : []));
}

/** The text of the last finished reply, if there is one. */
export function readLastAssistantText(events: readonly InteractionEvent[]): string | undefined {
  return readAssistantReplies(events).at(-1);
}

/** The calls that started, in order. */
export function readToolCalls(events: readonly InteractionEvent[]): Extract<InteractionEvent, { type: 'tool-call' }>[] {
  return events.filter((event) => event.type === 'tool-call');
}

/** What was refused or failed, in order. */
export function readErrors(events: readonly InteractionEvent[]): IErrorData[] {
  return events.flatMap((event) => (event.type === 'error' ? [event.error] : []));
}
