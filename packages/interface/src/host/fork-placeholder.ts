import { APP_PRINCIPAL, type ISessionHeader } from '../session/log/header.js';

/**
 * The header that holds a fork's place until it is stored. It has no text of the origin's, and belongs to the app. It is a
 * moment older than the fork, so that whatever has listed it sees the change.
 */
export function placeholderFor(fork: ISessionHeader): ISessionHeader {
  const { formatVersion, sessionId, createdAt, owner, originSessionId } = fork;
  const metadata = { unfinishedForkFor: owner };
  return { formatVersion, sessionId, createdAt: createdAt - 1, owner: APP_PRINCIPAL, metadata, originSessionId };
}

/** Whether a session was made to hold the place of a fork, which is being stored or was cut off. */
export function isForkPlaceholder({ owner, originSessionId, metadata }: ISessionHeader): boolean {
  return owner === APP_PRINCIPAL && originSessionId !== undefined && metadata.unfinishedForkFor !== undefined;
}
