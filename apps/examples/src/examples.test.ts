import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { hostConformanceCases, storeConformanceCases } from '@holdfast/interface/session/testing';
import { expect, test } from 'vitest';

const cwd = fileURLToPath(new URL('..', import.meta.url));
const { scripts } = JSON.parse(readFileSync(`${cwd}/package.json`, 'utf8'));

/** Runs the program that an example's script names, without the build that comes first. */
async function run(name) {
  const program = scripts[name].split(' ').at(-1);
  const { stdout, stderr } = await promisify(execFile)(process.execPath, ['--test-reporter=tap', program], { cwd });

  expect(stderr).toBe('');
  return stdout.trimEnd().split('\n');
}

const passed = (lines) => lines.flatMap((line) => /^ok \d+ - (.*)$/.exec(line)?.[1] ?? []);
const namesOf = (suite) => suite(() => expect.unreachable()).map(({ name }) => name);

test('the refund runs once, after the restart and its approval', async () => {
  expect(await run('approval')).toEqual([
    'The turn waits for approval. Stopping the app.',
    'Approving refund {"orderId":"1009"}',
    'Refunding order 1009',
    'Order 1009 has been refunded.',
  ]);
});

test("the web server streams a reply, and keeps the session for its team's clients alone", async () => {
  expect(await run('web-server')).toEqual([
    'It left the warehouse today.',
    'Another client of the team sees 2 messages.',
    'The other team gets session_not_found.',
  ]);
});

test('staff edit and approve a refund after a restart, a webhook settles it, and each tenant has a budget', async () => {
  expect(await run('support')).toEqual([
    'Ann sees: [refund: input-available]',
    'The inbox of gus has 0.',
    'The inbox of sam has 1.',
    'acme/ann wants {"orderId":"1009","amount":80}, and gets 50.',
    'Ann sees: [refund: output-available] Paid $50.',
    'Payouts: 1',
    expect.stringMatching(/^Ann sees: .*budget/),
    'Bo sees: Glad to help.',
  ]);
});

test('the extension denies the third refund', async () => {
  expect(await run('extension')).toEqual([
    'ok: Refunded order 1009.',
    'ok: Refunded order 1010.',
    expect.stringMatching(/^denied: .*The limit is 2 refunds\.$/),
    '2 of 2 refunds are used.',
  ]);
});

test('the tests on the doubles pass', async () => {
  expect(passed(await run('doubles'))).toEqual([
    'only small refunds are approved',
    'a turn with a small refund ends with no person',
  ]);
});

test('the store passes the whole store suite, and its own tests', async () => {
  expect(passed(await run('own-store'))).toEqual([
    ...namesOf(storeConformanceCases),
    'a conversation goes on after a restart',
    'damage is reported',
  ]);
});

test('the transport passes the whole host suite', { timeout: 180_000 }, async () => {
  expect(passed(await run('own-transport'))).toEqual(namesOf(hostConformanceCases));
});
