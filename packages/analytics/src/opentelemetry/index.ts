/**
 * OpenTelemetry spans for turns, ticks, model calls and tools, and metrics of a host. It needs `@opentelemetry/api`.
 * @module analytics/opentelemetry
 */
export { type IHostMetricsOptions, observeHost } from './host-metrics.js';
export { type ITraceableOptions, type ITracingOptions, withTracing } from './with-tracing.js';
