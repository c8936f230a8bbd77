/**
 * Test doubles and conformance suites. They need no particular test runner.
 * @module session/testing
 */

export { createHostSuiteCode, type IHostFixture, type IHostSetup, type TCreateHost } from './conformance/host/scene.js';
export * from './conformance/host-suite.js';
export * from './conformance/store-suite.js';
export type { IConformanceCase } from './conformance/suite.js';
export type { IRecordedCall, ITestHostSession } from './host/hosted-session.js';
export type { TOperationHandlers } from './host/operations.js';
export * from './host/test-host.js';
export * from './manual-clock.js';
export * from './model/check-request.js';
export * from './model/playback.js';
export type { TComparedField } from './model/playback-departure.js';
export type { IScriptedCall, IScriptedReply, TFixedReply, TScriptedReply, TScriptedStep } from './model/replies.js';
export * from './model/scripted-model.js';
export * from './session/capability-host.js';
export { createSessionCapabilityHost as createTestSessionCapabilityHost } from './session/capability-host.js';
export * from './session/test-session.js';
