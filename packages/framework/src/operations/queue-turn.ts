import type { TBackgroundTask } from '@holdfast/interface/execution';
import type { IOrigin, TEntryDraft } from '@holdfast/interface/log';
import { originOf } from '@holdfast/interface/log';
import type { ITurn } from '@holdfast/interface/session';
import { principalFor } from '../kernel/credentials.js';
import { identityOf, isSameParty } from '../kernel/senders.js';
import type { IChangeScope } from './operation.js';

type TScope = Omit<IChangeScope<never>, 'commit'>;

/**
 * Ties new work to this request's sender, and gives its origin: the message whose turn asks for it, or else this request
 * itself. Where that message has no limit, the work passes on its own.
 */
export function attribute(scope: TScope, id: string, work: Pick<ITurn, 'origin' | 'maxTokens' | 'maxCost'>): IOrigin {
  const own = originOf(scope.state, id, { ...work, origin: undefined });
  const {
    maxTokens = own.maxTokens,
    maxCost = own.maxCost,
    ...rest
  } = work.origin ?? scope.origin ?? { ...own, ...identityOf(scope.sender) };
  const origin = { ...rest, maxTokens, maxCost };

  scope.runtime.senders.bind(origin, scope.sender);
  return origin;
}

/** The entry that queues a turn, which will run with what this request's sender brought. */
export function queueTurn(scope: TScope, turn: ITurn): TEntryDraft {
  const origin = attribute(scope, turn.turnId, turn);
  const goesWithoutSaying = !turn.origin && !scope.origin && (origin.contextId ?? origin.principal) === undefined;

  return { type: 'turn_queued', ...turn, origin: goesWithoutSaying ? undefined : origin };
}

/** Whether this request may speak in a turn or a task, which runs with the credentials of whoever sent it. */
export function isSendersOwn(scope: TScope, work: ITurn | TBackgroundTask): boolean {
  const { state, sender, runtime } = scope;
  const origin = originOf(state, 'taskId' in work ? work.taskId : work.turnId, work);
  const isOtherCaller = sender.principal !== undefined && sender.principal !== principalFor(state, { origin });
  return !isOtherCaller && isSameParty(runtime.senders.of(origin), sender);
}
