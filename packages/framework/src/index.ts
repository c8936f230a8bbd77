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
export { backgroundWork } from './background/task-tools.js';
export { createAgentDriver } from './channel/agent-driver.js';
export { type IProgrammaticChannelOptions, ProgrammaticInteractionChannel } from './channel/programmatic-channel.js';
export type { IDevToolsEmitter, TDevToolsEvent } from './dev-tools/dev-tools.js';
export { InteractiveSession } from './interactive-session.js';
export { type IKnob, type IKnobOptions, type INumberKnobOptions, type ITextKnobOptions, knob } from './knobs/knob.js';
export { MemorySessionStore } from './memory-store/memory-session-store.js';
export { createSkillRegistry, type ISkill } from './skills/skill-registry.js';
