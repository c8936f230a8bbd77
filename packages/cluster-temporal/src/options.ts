import { callSafely, limitRepeats, type TReportRepeated } from '@holdfast/interface/host';
import { parseArgument, systemClock, type TReportError } from '@holdfast/interface/session';
import type { PostgresSessionStore } from '@holdfast/store-postgres';
import type { TLSConfig } from '@temporalio/client';
import { z } from 'zod';

/** How to reach Temporal. */
export interface ITemporalOptions {
  /** The host and port of its frontend, such as `localhost:7233`. */
  address: string;
  /** The Temporal namespace. Defaults to `default`. */
  namespace?: string;
  /** Defaults to the name of the store's schema. Two clusters in one namespace need different task queues. */
  taskQueue?: string;
  /** Whether to connect with TLS, or the certificates for it, as in Temporal's SDK. */
  tls?: TLSConfig | boolean;
  /** Sent with every call, as Temporal Cloud needs. */
  apiKey?: string;
}

/** The options that gateways and workers share. */
export interface IClusterOptions {
  /** Holds the sessions and the cluster's own tables. The caller must close it. */
  store: PostgresSessionStore;
  /** The Temporal server that assigns sessions to workers. */
  temporal: ITemporalOptions;
  /** How long a worker may miss heartbeats before its sessions fail over. Defaults to 3 seconds. */
  heartbeatTimeoutMs?: number;
  /** How long a request waits for a worker to take it. Defaults to 30 seconds. */
  requestTimeoutMs?: number;
  /** Receives background errors, which have no caller to reject. Defaults to `console.error`. */
  onError?: TReportError;
}

const temporalSchema = z.strictObject({
  address: z
    .string()
    .regex(/^([\w.-]+|\[[\da-f:.]+\])(:\d{1,5})?$/i, 'must be a host and a port, as in localhost:7233'),
  namespace: z.string().min(1).default('default'),
  taskQueue: z.string().min(1).max(100).optional(),
  tls: z.union([z.boolean(), z.custom<TLSConfig>(z.util.isObject)]).optional(),
  apiKey: z.string().min(1).optional(),
});

/** The schema of {@link IClusterOptions}. */
export const clusterOptionsSchema = z.strictObject({
  store: z.custom<PostgresSessionStore>(
    (store) => z.util.isObject(store) && z.util.isObject(store.database),
    'must be a PostgresSessionStore',
  ),
  temporal: temporalSchema,
  heartbeatTimeoutMs: z.int().min(500).default(3000),
  requestTimeoutMs: z.int().positive().default(30_000),
  onError: z.custom<TReportError>((value) => typeof value === 'function', 'must be a function').optional(),
});

/** The validated options, with defaults filled in. */
export interface IClusterSettings extends Omit<Required<IClusterOptions>, 'onError'> {
  temporal: ITemporalOptions & { namespace: string; taskQueue: string };
  report: TReportError;
  /** For a failure that is tried again, and so may come again. */
  reportRepeated: TReportRepeated;
}

/** Throws `invalid_argument` for an option that is misspelt or of the wrong kind. */
export function settingsFrom(options: IClusterOptions): IClusterSettings {
  const { temporal, onError, ...rest } = parseArgument(clusterOptionsSchema, options, 'cluster options');
  const report: TReportError = (error) => callSafely(console.error, onError ?? console.error, error);

  return {
    ...rest,
    temporal: { ...temporal, taskQueue: temporal.taskQueue ?? rest.store.database.schema },
    report,
    reportRepeated: limitRepeats(report, systemClock),
  };
}
