import {
  type ICreateSessionOptions,
  type IInteractiveSession,
  type IOpenSessionOptions,
  type ISessionHost,
  type ISessionLink,
  sessionFromLink,
} from '@holdfast/interface/session';
import type { IServing } from './options.js';

/** The session that a request is for: a stored one, or one to create. */
export type TWanted = ({ sessionId: string } & IOpenSessionOptions) | { create: ICreateSessionOptions };

function linkTo(host: ISessionHost, wanted: TWanted): Promise<ISessionLink> {
  if ('create' in wanted) return host.createSession(wanted.create);
  return host.openSession(wanted.sessionId, { mode: wanted.mode });
}

/** Holds a session, within the caller's limit, for as long as one request needs it. Letting go stops nothing. */
export async function withSession<TResult>(
  wanted: TWanted,
  { host, admitSession, report }: IServing,
  use: (session: IInteractiveSession) => Promise<TResult>,
): Promise<TResult> {
  const giveBack = admitSession('create' in wanted ? undefined : wanted.sessionId);

  try {
    const session = await sessionFromLink(await linkTo(host, wanted), { onError: report });
    return await use(session).finally(() => session.release());
  } finally {
    giveBack();
  }
}
