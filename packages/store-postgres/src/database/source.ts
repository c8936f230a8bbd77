import { createError, messageOf } from '@holdfast/interface/session';
import pg from 'pg';
import { z } from 'zod';

const CONNECT_TIMEOUT_MS = 5000;

/** An "@" after the host means a password with a bare "/", "?" or "#", parts of which would be taken for the address. */
const POSTGRES_URL = /^postgres(ql)?:\/\/[^/?#]*([/?][^@#]*)?$/i;

/** Where a store's connections come from. */
export interface ISource {
  pool: pg.Pool;
  isOwnPool: boolean;
  /** The host, port and database, which are safe to show. */
  address: string;
}

function refuse(problem: string): never {
  const advice = 'Give a pg.Pool or postgres://USER:PASSWORD@HOST:PORT/DATABASE, with each part percent-encoded.';
  throw createError('invalid_argument', `Invalid PostgreSQL source: ${problem}. ${advice}`);
}

function addressOf(config: pg.ClientConfig): string {
  try {
    const { host, port, database = '' } = new pg.Client(config);
    return `${host}:${port}/${database}`;
  } catch (error) {
    return refuse(messageOf(error));
  }
}

/** A pool of one connection to the same database. The driver hides the password from a spread. */
export function sidePoolOf({ pool: { options } }: ISource): pg.Pool {
  const limits = { max: 1, min: 0, allowExitOnIdle: true, connectionTimeoutMillis: CONNECT_TIMEOUT_MS };
  return new pg.Pool({ ...options, password: options.password, ...limits });
}

export function resolveSource(source: string | pg.Pool): ISource {
  if (typeof source !== 'string') {
    if (!z.util.isObject(source) || !z.util.isObject(source.options)) refuse('it is neither a URL nor a pool');
    return { pool: source, isOwnPool: false, address: addressOf(source.options) };
  }

  if (!POSTGRES_URL.test(source)) refuse('the URL is malformed');

  const config: pg.PoolConfig = {
    connectionString: source,
    fallback_application_name: 'holdfast',
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    keepAlive: true,
    keepAliveInitialDelayMillis: 10_000,
    allowExitOnIdle: true,
  };
  return { address: addressOf(config), pool: new pg.Pool(config), isOwnPool: true };
}
