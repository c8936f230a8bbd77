/**
 * Background work: subagents, processes, schedules and loops.
 * @module execution
 */
export * from './agents.js';
export * from './tasks.js';
export * from './waiting.js';
