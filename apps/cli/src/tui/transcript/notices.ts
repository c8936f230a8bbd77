import { describeStopReason } from '@holdfast/interface/log';
import type { ISessionView, TEventOf, TSessionEvent } from '@holdfast/interface/session';
import { describeProgress } from '../../terminal/wording.js';
import { noticeBlock, ruleBlock, type TBlock } from './blocks.js';

function noticeOfEnd({ outcome }: TEventOf<'turn_end'>): TBlock | undefined {
  if (outcome.status === 'failed') return noticeBlock(outcome.error.message, 'bad');

  const note = outcome.status === 'finished' ? describeStopReason(outcome.stopReason) : undefined;
  return note === undefined ? undefined : noticeBlock(note, 'caution');
}

/** What to say of an event that leaves no message behind. */
export function noticeOf(event: TSessionEvent, { tasks }: ISessionView): TBlock | undefined {
  switch (event.type) {
    case 'turn_end':
      return noticeOfEnd(event);
    case 'retry':
      return noticeBlock(describeProgress(event)?.replace(/^! /, '') ?? event.error.message, 'caution');
    case 'model_fallback':
      return noticeBlock(`${event.modelId} takes over for the rest of this turn.`, 'caution');
    case 'warning':
      return noticeBlock(event.message, 'caution');
    case 'steering_blocked':
      return noticeBlock(`Your message was not shown to the model: ${event.reason}`, 'caution');
    case 'task_end': {
      const name = tasks.find(({ taskId }) => taskId === event.taskId)?.description ?? event.taskId;
      return noticeBlock(`Task ${event.status}: ${name}`, event.status === 'completed' ? 'muted' : 'caution');
    }
    case 'compact':
      return ruleBlock('Older messages were replaced by a summary');
    case 'compact_failed':
      return noticeBlock(event.error.message, 'caution');
    default:
      return undefined;
  }
}
