import {
  assertSessionId,
  FORMAT_VERSION,
  type ISessionHeader,
  type ISessionWriter,
  loadFailureError,
  parseArgument,
  sessionExistsError,
  sessionHeaderSchema,
} from '@holdfast/interface/session';
import type { Database } from '../database/database.js';
import { isDuplicate } from '../database/failures.js';
import { fencedError } from '../log/commit-batch.js';
import type { IHeldLog, IStoreContext } from './claim-session.js';
import { buildLog, type TWrites } from './drafts.js';
import { PostgresWriter } from './postgres-writer.js';

function checkHeader(header: ISessionHeader): void {
  assertSessionId(header.sessionId);

  const { sessionId, formatVersion } = parseArgument(sessionHeaderSchema, header, 'session header');
  if (formatVersion > FORMAT_VERSION) throw loadFailureError(sessionId, { status: 'unsupported', formatVersion });
}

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
