/**
 * A session store on the local file system.
 * @module
 */
export type { TDurability } from './disk/files.js';
export { type INodeSessionStoreOptions, NodeSessionStore } from './node-session-store.js';
export { NodePromptHistory } from './prompt-history/node-prompt-history.js';
