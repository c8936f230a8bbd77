/**
 * The tool and shell ports.
 * @module tool
 */

export type { ISchemaLeniency } from '../base/json-schema/adapt.js';
export { validatorOf } from '../base/json-schema/validator.js';
export { visitSchemas } from '../base/json-schema/visit.js';
export type { TSchema, TStandardSchema } from '../base/schema.js';
export type { IPreview, ISubject, TToolEffect } from '../session/log/prompts.js';
export { permissionRulesSchema } from '../session/log/settings.js';
export type { IJudgedTool } from '../session/permissions/judge.js';
export { type IPolicy, judgeCall, type TPermissionDecision, type TVerdict } from '../session/permissions/judge.js';
export { isRestrictionOf } from '../session/permissions/restrictions.js';
export { exactRule, type IRuleTarget, matchesRule, ruleSchema } from '../session/permissions/rules.js';
export { defineClientTool, type IClientToolDefinition } from './client-tool.js';
export type { TResumeIfSuspending } from './define-tool.js';
export { assertTool, defineTool, type IToolDefinition } from './define-tool.js';
export type { IShell, IShellRequest } from './shell.js';
export type { ILeftoverProcesses, IShellResult } from './shell-result.js';
export type { ISuspension, TApproval } from './tool.js';
export {
  type IMarkedOutput,
  type ITool,
  type IToolContext,
  type IToolResult,
  suspend,
  type TResumption,
  type TToolOutput,
  type TToolWait,
  toolResult,
} from './tool.js';
