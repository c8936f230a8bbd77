/**
 * Test doubles and conformance suites. They need no particular test runner.
 * @module session/testing
 */
export * from './manual-clock.js';
export * from './model/check-request.js';
export type { IScriptedCall, IScriptedReply, TFixedReply, TScriptedReply, TScriptedStep } from './model/replies.js';
export * from './model/scripted-model.js';
