import { activeModelOf, type ISessionState } from '@holdfast/interface/log';
import { costOf, type IModel, type IModelInfo, type IUsage } from '@holdfast/interface/model';
import { createError } from '@holdfast/interface/session';
import type { TParts } from '../../kernel/session-runtime.js';

/** The active model, and what the log says of it. */
export function findModel(
  { setup: { toolkit } }: TParts<'setup'>,
  state: ISessionState,
): { model: IModel; info: IModelInfo } {
  const info = activeModelOf(state);
  const candidates = state.ledger.turn?.usesFallback ? [toolkit.fallbackModel, ...toolkit.models] : toolkit.models;

  const model = candidates.find((candidate) => candidate?.id === info?.id);
  if (info && model) return { model, info };
  throw createError('capability_unavailable', 'This session has no model. Pass one to createApp or app.session.');
}

/** What one model call used, with its cost if that can be known. */
export function priced(usage: IUsage, { price }: IModelInfo): IUsage {
  return { ...usage, cost: usage.cost ?? costOf(usage, price), modelCalls: 1 };
}
