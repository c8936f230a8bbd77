import { readFileSync } from 'node:fs';
import type { ITemporalOptions } from '@holdfast/cluster-temporal';
import { messageOf } from '@holdfast/interface/session';
import { UsageError } from '../program/exit.js';
import type { IStoreFlags } from '../program/flags.js';
import { isPostgresUrl } from '../setup/postgres-url.js';
import { secrets } from '../setup/secrets.js';
import { storePlace } from '../setup/store.js';
import type { ITemporalFlags } from './flags.js';

function readPem(flag: string, path: string): Buffer {
  try {
    return readFileSync(path);
  } catch (error) {
    throw new UsageError(`Could not read the file of ${flag} (${messageOf(error)}). Check the path.`);
  }
}

function tlsFrom({ temporalTls, temporalCa, temporalCert, temporalKey }: ITemporalFlags): ITemporalOptions['tls'] {
  if (!temporalCert !== !temporalKey) throw new UsageError('Give --temporal-cert and --temporal-key together.');
  if (!temporalCa && !temporalCert) return temporalTls;

  return {
    serverRootCACertificate: temporalCa ? readPem('--temporal-ca', temporalCa) : undefined,
    clientCertPair:
      temporalCert && temporalKey
        ? { crt: readPem('--temporal-cert', temporalCert), key: readPem('--temporal-key', temporalKey) }
        : undefined,
  };
}

/** How the flags and the environment say to reach Temporal. An API key is never sent in the clear. */
export function temporalOptions(flags: ITemporalFlags): ITemporalOptions {
  const { temporal: address, namespace, taskQueue } = flags;
  if (address === undefined) throw new UsageError('Name the Temporal server, as in --temporal localhost:7233.');

  const apiKey = secrets().temporalApiKey;
  return { address, namespace, taskQueue, apiKey, tls: tlsFrom(flags) ?? apiKey !== undefined };
}

/** The URL of the database that a cluster's processes share. */
export function clusterStoreUrl(flags: IStoreFlags): string {
  const place = storePlace(flags);
  if (isPostgresUrl(place)) return place;

  throw new UsageError(
    `--temporal needs a PostgreSQL store, and ${place} is a folder. Give its URL in HOLDFAST_STORE or with --store.`,
  );
}
