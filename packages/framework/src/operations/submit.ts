import { assertReaches, createTurnNotRunError } from '@holdfast/interface/host';
import { readTurnStatus, turnEndKey } from '@holdfast/interface/internal';
import type { ISessionState } from '@holdfast/interface/log';
import { placeOfTurn, settleTurn } from '@holdfast/interface/log';
import type { ITurn } from '@holdfast/interface/session';
import { createError, OWNER_DRIVER_ID, type TTurnStatus } from '@holdfast/interface/session';
import { validatorOf } from '@holdfast/interface/tool';
import { toStoredFiles } from '../kernel/attachments.js';
import { assertHasCode, dropIfFull } from '../kernel/preconditions.js';
import type { TParts } from '../kernel/session-runtime.js';
import { userContent } from '../steps/turn/open-turn.js';
import type { IChangeScope, TChange } from './operation.js';
import { attribute, isSendersOwn, queueTurn } from './queue-turn.js';

/** Injected messages that may wait for the model's next tick. */
const MAX_STEERING = 100;

/** Where a turn stands, if the session has ever had it. */
export async function findAccepted(
  { journal, environment }: TParts<'journal' | 'environment'>,
  turnId: string,
): Promise<TTurnStatus | undefined> {
  const place = placeOfTurn(journal.head, turnId);
  if (place) return { status: place, turnId };
  if (!(await journal.findKey(turnEndKey(turnId)))) return undefined;

  await journal.unlessFailing(journal.flush());
  return readTurnStatus(turnId, { store: environment.store, state: journal.head });
}

/** Submitting a turn again says that it is this sender's, so one that has lost its `context` in a restart gets this one. */
function reclaim({ runtime, state, sender }: IChangeScope<TTurnStatus>, turnId: string): void {
  const { origin } = [state.ledger.turn, ...state.ledger.queue].find((turn) => turn?.turnId === turnId) ?? {};
  if (!origin || !runtime.senders.isLost(origin)) return;

  runtime.senders.bind(origin, sender);
  runtime.resumeWork();
}

/** A session sends as its owner, so what a caller set off must be held to that caller's own reach here. */
function assertSenderReaches({ header }: ISessionState, { origin, peer }: Pick<ITurn, 'origin' | 'peer'>): void {
  if (origin?.principal === undefined || !peer || peer.sessionId === header.parentSessionId) return;
  assertReaches({ principal: origin.principal, scope: origin.scope, access: 'drive' }, header);
}

export const submit: TChange<'submit'> = async ({ attachments, turnId: givenId, ...options }, scope) => {
  const { runtime } = scope;
  assertSenderReaches(scope.state, options);
  if (scope.state.ledger.turn?.steering.some(({ id }) => id === givenId))
    throw createError('invalid_argument', `The turn id "${givenId}" is that of an injected message. Choose another.`);

  const accepted = givenId === undefined ? undefined : await findAccepted(runtime, givenId);
  if (accepted) {
    reclaim(scope, accepted.turnId);
    return accepted;
  }

  assertHasCode(runtime);
  if (options.outputSchema) validatorOf(options.outputSchema, 'outputSchema');

  const turnId = givenId ?? runtime.environment.createId();
  const { parts, blobs } = await toStoredFiles(attachments);

  const { coalesceKey, source = 'user', driverId = OWNER_DRIVER_ID } = options;
  const replaced = scope.state.ledger.queue.filter(
    (turn) => coalesceKey !== undefined && turn.coalesceKey === coalesceKey,
  );
  const dropped = replaced.length === 0 ? dropIfFull(scope.state, turnId) : undefined;
  if (dropped) return dropped;

  return scope.commit(
    [
      ...replaced.flatMap((turn) => settleTurn(turn, { status: 'not_run', reason: 'coalesced' })),
      queueTurn(scope, { ...options, turnId, source, driverId, attachments: parts.length > 0 ? parts : undefined }),
    ],
    { status: 'queued', turnId },
    { blobs },
  );
};

export const inject: TChange<'inject'> = async ({ input, attachments, driverId = OWNER_DRIVER_ID }, scope) => {
  const { parts, blobs } = await toStoredFiles(attachments);

  const { turn } = scope.state.ledger;
  if (!turn) throw createError('session_idle', 'No turn is running, so there is nothing to steer. Use submit instead.');
  if (turn.steering.length >= MAX_STEERING) {
    throw createError('too_large', `${MAX_STEERING} injected messages already wait for the model. Use submit instead.`);
  }

  const { turnId } = turn;
  const id = scope.runtime.environment.createId();

  // A turn has its sender's credentials, so what another party says waits for a turn of its own.
  if (!isSendersOwn(scope, turn)) {
    if (dropIfFull(scope.state, id)) throw createTurnNotRunError(id, 'dropped');

    const own = queueTurn(scope, {
      turnId: id,
      input,
      attachments: parts.length > 0 ? parts : undefined,
      source: 'user',
      driverId,
    });
    return scope.commit([own], { turnId, messageId: id }, { blobs });
  }

  const message = {
    id,
    turnId,
    role: 'user' as const,
    content: userContent(input, parts),
    source: 'user' as const,
    driverId,
  };
  // It becomes a turn under this id if the model does not get to see it.
  const origin = attribute(scope, id, {});
  return scope.commit([{ type: 'turn_steered', turnId, message, origin }], { turnId, messageId: id }, { blobs });
};
