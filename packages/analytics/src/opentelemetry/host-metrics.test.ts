import { observeHost } from '@holdfast/analytics/opentelemetry';
import { createApp, MemorySessionStore } from '@holdfast/framework';
import { createError } from '@holdfast/interface/session';
import { createManualClock, createScriptedModel } from '@holdfast/interface/session/testing';
import {
  AggregationTemporality,
  InMemoryMetricExporter,
  MeterProvider,
  PeriodicExportingMetricReader,
} from '@opentelemetry/sdk-metrics';
import { expect, it, onTestFinished, vi } from 'vitest';

function startSdk(temporality = AggregationTemporality.CUMULATIVE) {
  const exporter = new InMemoryMetricExporter(temporality);
  const provider = new MeterProvider({ readers: [new PeriodicExportingMetricReader({ exporter })] });
  onTestFinished(() => provider.shutdown());

  /** Each series of one collection, as `name unit attributes`, with its value. */
  async function collect() {
    exporter.reset();
    await provider.forceFlush();

    const all = exporter.getMetrics().flatMap(({ scopeMetrics }) => scopeMetrics.flatMap(({ metrics }) => metrics));
    const series = all.flatMap(({ descriptor: { name, unit }, dataPoints }) =>
      dataPoints.map(({ attributes, value }) => [
        [name, unit, ...Object.entries(attributes).flat()].join(' ').trim(),
        value,
      ]),
    );
    return Object.fromEntries(series);
  }
  return { meter: provider.getMeter('test'), collect };
}

const WELL = { 'holdfast.host.ready': 1, 'holdfast.host.due.count {session}': 0, 'holdfast.host.due.age s': 0 };
const FAILING = 'holdfast.host.failure.count {failure} error.type store_failed';

it('shows work that is due, late and failing, and then that it has gone on', async () => {
  const [store, clock] = [new MemorySessionStore(), createManualClock()];
  const hanging = createScriptedModel(() => ({ text: 'Never', until: new Promise(() => undefined) }));
  const first = createApp({ store, clock, model: hanging });
  for (const sessionId of ['a', 'b']) await (await first.session({ sessionId })).submit('Go');
  await first.close();

  const { meter, collect } = startSdk();
  await using app = createApp({ store, clock, model: createScriptedModel(() => 'Done'), onError: vi.fn() });
  observeHost(app, { meter });
  expect(await collect()).toEqual(WELL);

  const open = vi.spyOn(store, 'open').mockRejectedValue(createError('store_failed', 'The disk is away.'));
  await app.recover();
  await clock.advance(1500);
  expect(await collect()).toMatchObject({
    'holdfast.host.due.count {session}': 2,
    'holdfast.host.due.age s': 1.5,
    [FAILING]: 2,
  });

  open.mockRestore();
  await clock.advance(30_000);
  expect(await collect()).toEqual({ ...WELL, [FAILING]: 0 });

  await app.close();
  expect(await collect()).toMatchObject({ 'holdfast.host.ready': 0 });
});

it('tells hosts apart, and stops asking one when told to', async () => {
  const { meter, collect } = startSdk(AggregationTemporality.DELTA);
  await using app = createApp();
  const stop = observeHost(app, { meter, attributes: { shop: 'north' } });
  observeHost(app, { meter, attributes: { shop: 'south' } });
  const readiness = async () => Object.keys(await collect()).filter((name) => name.includes('ready'));

  expect(await readiness()).toHaveLength(2);
  stop();
  expect(await readiness()).toEqual([expect.stringContaining('south')]);
});

it('does not go on showing a host as ready once it cannot say how it is', async () => {
  const { meter, collect } = startSdk();
  await using app = createApp();
  const getHealth = vi.fn(app.getHealth);
  observeHost({ getHealth }, { meter });
  expect(await collect()).toEqual(WELL);

  getHealth.mockRejectedValue(new Error('Away'));
  expect(await collect()).toMatchObject({ 'holdfast.host.ready': 0 });
});

it('refuses a host that reports no health, and a meter that is none', () => {
  expect(() => observeHost({})).toThrow('reports no health');
  expect(() => observeHost({ getHealth: vi.fn() }, { meter: {} })).toThrow('must be a meter');
});
