import type { ISessionHost } from '@holdfast/interface/session';

/** Unless they say otherwise, this host's new sessions work in `cwd`, and record their requests for the inspector. */
export function withSessionDefaults(host: ISessionHost, cwd: string | undefined): ISessionHost {
  return {
    createSession: (options, caller) =>
      host.createSession(
        { ...options, cwd: options?.cwd ?? cwd, recording: options?.recording ?? 'lightweight' },
        caller,
      ),
    openSession: (id, options, caller) => host.openSession(id, options, caller),
    listSessions: (query, caller) => host.listSessions(query, caller),
    deleteSession: (id, caller) => host.deleteSession(id, caller),
  };
}
