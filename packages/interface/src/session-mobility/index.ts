/**
 * What export, import and hand-off take and give, and the bundle format.
 * @module session-mobility
 */
export * from './bundle.js';
export * from './transfer.js';
