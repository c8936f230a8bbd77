// Testing code that is given a session. The doubles need no framework, key or network, and work in any test runner.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { sessionFromLink } from '@holdfast/interface/session';
import {
  createScriptedModel,
  createTestInteractiveSession,
  createTestSessionHost,
} from '@holdfast/interface/session/testing';
import { approveSmallRefunds } from './refund-desk.js';

// With the session double, you replace the members that you want to watch, and raise events yourself.
test('only small refunds are approved', () => {
  const answers: string[] = [];
  const session = createTestInteractiveSession({
    resolvePermission: async (promptId, answer) => void answers.push(`${promptId}: ${answer}`),
  });

  function request(promptId: string, toolName: string, amount: number): void {
    const call = { turnId: 'turn-1', callId: promptId, toolName, input: { amount } };
    session.emit({ type: 'permission_request', promptId, ...call, effect: 'execute', subjects: [], grants: [] });
  }

  approveSmallRefunds(session, 50);
  request('small', 'refund', 50);
  request('large', 'refund', 51);
  request('other', 'charge', 5);

  assert.deepEqual(answers, ['small: allow']);
});

// The host double runs whole turns. Each call that its model makes raises a permission request.
test('a turn with a small refund ends with no person', async () => {
  const model = createScriptedModel([{ calls: [{ toolName: 'refund', input: { amount: 20 } }] }, 'Refunded.']);
  const host = createTestSessionHost({ model });
  await using session = await sessionFromLink(await host.createSession());

  approveSmallRefunds(session, 50);
  const { response } = await session.send('Refund the postage');

  assert.equal(response, 'Refunded.');
  assert.equal(host.calls.filter(({ operation }) => operation === 'resolvePermission').length, 1);
});
