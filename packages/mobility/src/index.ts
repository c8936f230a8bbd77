/**
 * Export, import and hand-off of sessions.
 * @module
 */
export { exportSession } from './export/export-session.js';
export { moveSession } from './hand-off/move-session.js';
export { importSession } from './import/import-session.js';
