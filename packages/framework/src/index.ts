/**
 * Sessions in this process: the turn queue, tools, approvals and recovery.
 * @module framework
 */
export { createApp, type IApp } from './app/create-app.js';
export type {
  IAppOptions,
  ILogger,
  ISessionCallbacks,
  ISessionCode,
  ISessionConfig,
  ISessionOptions,
} from './app/options.js';
export { InteractiveSession } from './interactive-session.js';
export { MemorySessionStore } from './memory-store/memory-session-store.js';
export { createSkillRegistry, type ISkill } from './skills/skill-registry.js';
