import { createError, type ISessionHost, parseArgument } from '@holdfast/interface/session';
import { type Attributes, type BatchObservableResult, diag, type Meter, metrics } from '@opentelemetry/api';
import { z } from 'zod';

/** How to measure a host. */
export interface IHostMetricsOptions {
  /** It comes from the global provider unless given. */
  meter?: Meter;
  /** Added to every measurement, to tell apart the hosts of one process. */
  attributes?: Attributes;
}

const optionsSchema = z.strictObject({
  meter: z
    .custom<Meter>((value) => typeof Object(value).createObservableGauge === 'function', 'must be a meter')
    .optional(),
  attributes: z.custom<Attributes>(z.util.isPlainObject, 'must be an object').optional(),
});

/** Reports how a host keeps up with its work, as gauges that are read at each collection, until the returned function is called. */
export function observeHost(host: Pick<ISessionHost, 'getHealth'>, options: IHostMetricsOptions = {}): () => void {
  const { meter = metrics.getMeter('holdfast'), attributes } = parseArgument(optionsSchema, options, 'metrics options');
  if (!host.getHealth) {
    throw createError('invalid_argument', 'This host reports no health. Observe the app that runs its sessions.');
  }

  const getHealth = host.getHealth.bind(host);
  const ready = meter.createObservableGauge('holdfast.host.ready', {
    description: 'Whether the host can take work: 1 or 0.',
  });
  const due = meter.createObservableGauge('holdfast.host.due.count', {
    description: 'Sessions that have work now, and that no process is running.',
    unit: '{session}',
  });
  const age = meter.createObservableGauge('holdfast.host.due.age', {
    description: 'How long the oldest of the due sessions has been due.',
    unit: 's',
  });
  const failing = meter.createObservableGauge('holdfast.host.failure.count', {
    description: 'Failures that are still being retried.',
    unit: '{failure}',
  });

  // A backend keeps showing a series' last value, so a code that has stopped failing is reported as 0.
  const seenCodes = new Set<string>();

  async function observe(result: BatchObservableResult): Promise<void> {
    // The SDK drops what a callback that throws has observed, and would go on exporting the host as ready.
    const health = await getHealth().catch((error: unknown) =>
      diag.error('The host did not report its health.', error),
    );
    result.observe(ready, health?.isReady ? 1 : 0, attributes);
    if (!health) return;

    const { dueCount, lateMs, failures } = health;
    result.observe(due, dueCount, attributes);
    result.observe(age, lateMs / 1000, attributes);

    for (const { error } of failures) seenCodes.add(error.code);
    for (const code of seenCodes) {
      const count = failures.filter(({ error }) => error.code === code).length;
      result.observe(failing, count, { ...attributes, 'error.type': code });
    }
  }

  const gauges = [ready, due, age, failing];
  meter.addBatchObservableCallback(observe, gauges);
  return () => meter.removeBatchObservableCallback(observe, gauges);
}
