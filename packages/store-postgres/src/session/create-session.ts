import { type ISessionHeader, type ISessionWriter, sessionExistsError } from '@holdfast/interface/session';
import { checkHeader } from '@holdfast/interface/store';
import type { Database } from '../database/database.js';
import { isDuplicate } from '../database/failures.js';
import { fencedError } from '../log/commit-batch.js';
import type { IHeldLog, IStoreContext } from './claim-session.js';
import { buildLog, type TWrites } from './drafts.js';
import { PostgresWriter } from './postgres-writer.js';

async function publish(database: Database, draft: IHeldLog, handOff: string | null): Promise<void> {
  const { sessionId, logId, epoch, claim } = draft;

  const rows = await database
    .query(
      `UPDATE ${database.table('sessions')} SET session_id = $1, hand_off = $2, epoch = $3
       WHERE log_id = $4 AND claim = $5 RETURNING true`,
      [sessionId, handOff, epoch + 1, logId, claim.id],
    )
    .catch((error: unknown) => {
      throw isDuplicate(error) ? sessionExistsError(sessionId) : error;
    });

  if (rows.length === 0) throw fencedError(sessionId);
}

export async function createSession(
  context: IStoreContext,
  header: ISessionHeader,
  writes: TWrites,
  handOff: string | null = null,
): Promise<ISessionWriter> {
  checkHeader(header);

  const { log, end } = await buildLog(context, header, writes, {
    publish: (draft) => publish(context.database, draft, handOff),
  });
  return new PostgresWriter(context, log, end);
}
