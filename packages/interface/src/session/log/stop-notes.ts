import type { TStopReason } from './turns.js';

const STOP_NOTES: Record<TStopReason, string | undefined> = {
  completed: undefined,
  aborted: 'The turn was aborted.',
  interrupted: 'The turn was interrupted by a restart.',
  refusal: 'The model refused to go on. Try other wording.',
  max_output: "The reply was cut off at the model's output limit. Ask it to go on.",
  max_ticks: 'The turn reached its limit of model calls. Ask it to go on.',
  max_tokens: 'The turn reached its limit of tokens. Ask it to go on.',
  max_cost: 'The turn reached its limit of cost. Ask it to go on.',
  budget_spent: 'The budget is spent, so the model was not asked. Try again once it has been renewed.',
  empty_reply: "The model's reply was empty. Ask it to go on, or try other wording.",
  repeated_failure:
    'The turn was stopped, because the model kept making a call that fails. Tell it what to do instead.',
};

/** What to tell a person of why a turn ended. A turn that completed needs no note. */
export function describeStopReason(stopReason: TStopReason): string | undefined {
  return STOP_NOTES[stopReason];
}
