/**
 * Slash commands.
 * @module command
 */
export * from './command.js';
export * from './command-info.js';
