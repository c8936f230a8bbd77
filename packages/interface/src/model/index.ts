/**
 * The model port: requests, streams, usage and classified errors.
 * @module model
 */
export * from './content.js';
export * from './model.js';
export * from './model-error.js';
export * from './tokens.js';
export * from './usage.js';
