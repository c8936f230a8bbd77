/**
 * OpenTelemetry spans for turns, ticks, model calls and tools. It needs `@opentelemetry/api`.
 * @module analytics/opentelemetry
 */
export { type ITraceableOptions, type ITracingOptions, withTracing } from './with-tracing.js';
