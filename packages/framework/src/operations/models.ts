import { chosenModelOf } from '@holdfast/interface/log';
import { createError } from '@holdfast/interface/session';
import { assertModel } from '../kernel/toolkit.js';
import type { TChange } from './operation.js';

export const setModel: TChange<'setModel'> = ({ modelId }, scope) => {
  assertModel(scope.state.ledger.setup.models, modelId);
  return scope.commit([{ type: 'settings_change', settings: { modelId } }], null);
};

export const cycleModel: TChange<'cycleModel'> = (_args, scope) => {
  const { models } = scope.state.ledger.setup;
  const place = models.findIndex((model) => model.id === chosenModelOf(scope.state)?.id);

  const next = models[(place + 1) % models.length];
  if (!next) throw createError('capability_unavailable', 'This session has no models. Pass some to createApp.');
  return scope.commit([{ type: 'settings_change', settings: { modelId: next.id } }], structuredClone(next));
};

export const setThinkingLevel: TChange<'setThinkingLevel'> = ({ level }, scope) =>
  scope.commit([{ type: 'settings_change', settings: { thinkingLevel: level } }], null);
