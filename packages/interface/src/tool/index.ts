/**
 * The tool and shell ports.
 * @module tool
 */
export type { IPreview, ISubject, TToolEffect } from '../session/log/prompts.js';
export * from './define-tool.js';
export * from './shell.js';
export * from './tool.js';
