/**
 * A session store on PostgreSQL.
 * @module
 */
export type { IDatabase } from './database/database.js';
export { type IPostgresSessionStoreOptions, PostgresSessionStore } from './postgres-session-store.js';
export type { ISessionHead } from './session/list-sessions.js';
