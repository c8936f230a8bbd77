import { type IInteractiveSession, type ISessionLink, sessionFromLink } from '@holdfast/interface/session';
import type { IServing } from './options.js';

/** Holds a session for as long as one request needs it. Letting go stops nothing. */
export async function withSession<TResult>(
  link: Promise<ISessionLink>,
  { report }: IServing,
  use: (session: IInteractiveSession) => Promise<TResult>,
): Promise<TResult> {
  const session = await sessionFromLink(await link, { onError: report });

  try {
    return await use(session);
  } finally {
    await session.release();
  }
}
