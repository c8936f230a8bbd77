import { createError, type ISessionHost, sessionFromLink } from '@holdfast/interface/session';

/** Keeps a host to one folder's sessions, so that a model in one project neither reads nor drives another's. */
export function withinFolder(host: ISessionHost, cwd: string): ISessionHost {
  async function assertWithin(sessionId: string): Promise<void> {
    const session = await sessionFromLink(await host.openSession(sessionId, { mode: 'observe' }));
    const isWithin = session.getCwd() === cwd;
    await session.release();

    if (!isWithin)
      throw createError('session_not_found', `There is no session "${sessionId}" in ${cwd}. List those that are.`);
  }

  return {
    createSession: (options, caller) => host.createSession({ ...options, cwd }, caller),
    listSessions: (query, caller) => host.listSessions({ ...query, cwd }, caller),
    openSession: (id, options, caller) => assertWithin(id).then(() => host.openSession(id, options, caller)),
    deleteSession: (id, caller) => assertWithin(id).then(() => host.deleteSession(id, caller)),
  };
}
