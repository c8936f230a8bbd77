import { Option } from 'commander';
import { filled, wholeNumberFrom } from '../program/flags.js';

/** How to reach Temporal. */
export interface ITemporalFlags {
  temporal?: string;
  namespace?: string;
  taskQueue?: string;
  temporalTls?: boolean;
  temporalCa?: string;
  temporalCert?: string;
  temporalKey?: string;
}

/** How much a worker takes on. */
export interface IWorkerFlags extends ITemporalFlags {
  maxSessions?: number;
  recover?: boolean;
}

/** The flags of {@link ITemporalFlags}. */
export function temporalFlags(): Option[] {
  return [
    new Option('--temporal <address>', "the host and port of the cluster's Temporal server").argParser(filled),
    new Option('--namespace <name>', "Temporal's namespace (default: default)").argParser(filled),
    new Option('--task-queue <name>', "Temporal's task queue (default: the store's schema)").argParser(filled),
    new Option('--temporal-tls', 'reach Temporal over TLS; $TEMPORAL_API_KEY and the next three flags imply it'),
    new Option('--temporal-ca <file>', "the authority that signed Temporal's certificate").argParser(filled),
    new Option('--temporal-cert <file>', 'a client certificate for Temporal').argParser(filled),
    new Option('--temporal-key <file>', "that certificate's private key").argParser(filled),
  ];
}

/** The flags of {@link IWorkerFlags}. */
export function workerFlags(): Option[] {
  return [
    ...temporalFlags(),
    new Option(
      '--max-sessions <count>',
      'sessions at work at once, not counting those that wait (default: 1000)',
    ).argParser(wholeNumberFrom(1)),
    new Option('--recover', 'first wake every unfinished session, without waiting until it is overdue'),
  ];
}
