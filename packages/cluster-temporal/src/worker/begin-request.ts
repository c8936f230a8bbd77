import { assertOperationName, type IClusterNode, parseOperationArgs } from '@holdfast/interface/host';
import { APP_PRINCIPAL, isHoldfastError, isSameJson, parseArgument } from '@holdfast/interface/session';
import type { IPostedRequest } from '../relay/inbox.js';
import { requestSchema, type TNews, type TRequest } from '../relay/messages.js';

/** Where a request is carried out. */
export interface IRequestScope {
  node: IClusterNode;
  sessionId: string;
  /** Resolves once this worker is the session's writer by right, and the gateways hear what happens in it. */
  hold(): Promise<void>;
  publish(news: TNews): void;
}

/** A request that has its place in the session's order, so that the next may begin. */
export interface IBegunRequest {
  result?: Promise<unknown>;
}

type TRequestOf<TType> = Extract<TRequest, { type: TType }> & { isRepeat: boolean };

/** Whether an earlier attempt at this request may be what created the session. Only its header can tell. */
async function mayBeOwn(scope: IRequestScope, { options, caller }: TRequestOf<'create'>): Promise<boolean> {
  const outcome = await scope.node.store.load(scope.sessionId);
  if (outcome.status !== 'valid') return false;

  const { header } = outcome.record;
  const { cwd = header.cwd, parentSessionId, agent } = options;

  // A subagent that is given no metadata has its parent's.
  const metadata = options.metadata ?? (agent ? header.metadata : {});
  const owner = caller?.principal ?? (parentSessionId === undefined ? APP_PRINCIPAL : header.owner);

  return (
    header.owner === owner &&
    header.cwd === cwd &&
    header.parentSessionId === parentSessionId &&
    header.agent?.taskId === agent?.taskId &&
    isSameJson(header.metadata, metadata)
  );
}

async function create(scope: IRequestScope, request: TRequestOf<'create'>): Promise<void> {
  const { node, sessionId } = scope;
  const { options, caller, isRepeat } = request;

  const link = await node.createSession({ ...options, sessionId }, caller).catch(async (error: unknown) => {
    if (!isRepeat || !isHoldfastError(error, 'session_exists') || !(await mayBeOwn(scope, request))) throw error;
    return node.openSession(sessionId, {}, caller);
  });

  await scope.hold().finally(() => link.close());
}

async function isStillThere({ node, sessionId }: IRequestScope, createdAt: number | undefined): Promise<boolean> {
  const outcome = await node.store.load(sessionId);
  return outcome.status === 'valid' ? outcome.record.header.createdAt === createdAt : outcome.status !== 'missing';
}

/** A repeat must not remove a later session that has the same id. */
async function remove(scope: IRequestScope, { caller, createdAt, isRepeat }: TRequestOf<'delete'>): Promise<void> {
  if (!isRepeat || (await isStillThere(scope, createdAt))) await scope.node.deleteSession(scope.sessionId, caller);
  scope.publish({ type: 'changed' });
}

async function call(scope: IRequestScope, request: TRequestOf<'call'>): Promise<IBegunRequest> {
  const { operation, mode, caller, requestId } = request;
  assertOperationName(operation);

  const args = parseOperationArgs(operation, request.args);
  const link = await scope.node.openSession(scope.sessionId, { mode }, caller);

  try {
    if (mode === 'drive') await scope.hold();
  } catch (error) {
    await link.close();
    throw error;
  }

  return { result: link.call(operation, args, { requestId }).finally(() => link.close()) };
}

/** Hands a gateway's request to the app, as the caller who made it. */
export async function beginRequest(scope: IRequestScope, { body, takes }: IPostedRequest): Promise<IBegunRequest> {
  const request = { ...parseArgument(requestSchema, JSON.parse(body), "gateway's request"), isRepeat: takes > 1 };
  if (request.type === 'call') return call(scope, request);

  await (request.type === 'create' ? create(scope, request) : remove(scope, request));
  return {};
}
