/**
 * Test doubles and conformance suites. They need no particular test runner.
 * @module session/testing
 */

export {
  createHostSuiteCode,
  type IHostFixture,
  type IHostSetup,
  type TCreateHost,
} from './conformance/host/context.js';
export { hostConformanceCases, type IHostSuiteOptions } from './conformance/host-suite.js';
export { storeConformanceCases, type TCreateStore } from './conformance/store-suite.js';
export type { IConformanceCase } from './conformance/suite.js';
export type { IRecordedCall, ITestHostSession } from './host/hosted-session.js';
export type { TOperationHandlers } from './host/operations.js';
export { createTestSessionHost, type ITestSessionHost, type ITestSessionHostOptions } from './host/test-host.js';
export { createManualClock, type IManualClock, type IPendingTimer } from './manual-clock.js';
export { checkRequest, type ICheckedModel, type TCheckedRequest } from './model/check-request.js';
export type { TComparedField } from './model/compare-requests.js';
export { createPlaybackModel, type IPlaybackModel, type IPlaybackOptions } from './model/playback.js';
export type { IScriptedCall, IScriptedReply, TFixedReply, TScriptedReply, TScriptedStep } from './model/replies.js';
export { createScriptedModel, type IScriptedModel, type TModelScript } from './model/scripted-model.js';
export {
  createSessionCapabilityHost as createTestSessionCapabilityHost,
  createSessionCapabilityHost,
  type ISessionCapabilityHost,
  readSessionCapability,
  type TSessionCapability,
  type TSessionCapabilityHost,
} from './session/capability-host.js';
export { createTestInteractiveSession, type ITestInteractiveSession } from './session/test-session.js';
