import type { TDecide, TFeatureOperation } from '@holdfast/interface/session';
import { assertHasCode } from '../kernel/preconditions.js';
import type { TChange } from './operation.js';
import { queueTurn } from './queue-turn.js';

/** Has the extension that carries an operation out decide it, and stores the decision for the caller. */
function ofExtension<TName extends TFeatureOperation>(name: TName): TChange<TName> {
  return (args, scope) => {
    const { runtime, state } = scope;
    const { clock, createId } = runtime.environment;

    const decide = runtime.setup.toolkit.decide<TDecide<TName>>(name, ({ operations }) => operations?.[name]);
    const { entries, result } = decide(args, { state, now: clock.now(), createId });
    if (entries.some(({ type }) => type === 'turn_queued')) assertHasCode(runtime);

    return scope.commit(
      entries.map((entry) => (entry.type === 'turn_queued' ? queueTurn(scope, entry) : entry)),
      result,
    );
  };
}

export const approvePlan = ofExtension('approvePlan');
export const revisePlan = ofExtension('revisePlan');
export const steerLoop = ofExtension('steerLoop');
