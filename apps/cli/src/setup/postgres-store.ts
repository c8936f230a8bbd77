import { messageOf } from '@holdfast/interface/session';
import type { PostgresSessionStore } from '@holdfast/store-postgres';
import { UsageError } from '../program/exit.js';
import { note } from '../terminal/output.js';
import { schemaIn, withPassword } from './postgres-url.js';
import { secrets, type TKeyName } from './secrets.js';

const KEY_REFUSAL =
  'An encryption key is set, but a PostgreSQL store is not encrypted. Unset HOLDFAST_STORE_KEY and ' +
  'HOLDFAST_DESTINATION_KEY, or use a folder. To bring an encrypted session over, export it and import it.';

/** Loads the driver and connects, so that a database which cannot be used stops the command at its start. */
export async function openPostgresStore(url: string, keyName: TKeyName = 'storeKey'): Promise<PostgresSessionStore> {
  if (secrets()[keyName] !== undefined) throw new UsageError(KEY_REFUSAL);

  const { PostgresSessionStore } = await import('@holdfast/store-postgres');
  const store = new PostgresSessionStore(withPassword(url, secrets().postgresPassword), {
    schema: schemaIn(url),
    onError: (error) => note(`! ${messageOf(error)}`),
  });

  try {
    await store.ready();
    return store;
  } catch (error) {
    await store.close();
    throw error;
  }
}
