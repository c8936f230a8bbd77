/**
 * Exports sessions, imports them, and moves them between stores.
 * @module
 */
export { exportSession } from './export/export-session.js';
export { type IMoveOptions, moveSession } from './hand-off/move-session.js';
export { importSession } from './import/import-session.js';
