import { join } from 'node:path';
import { describeStopReason } from '@holdfast/interface/log';
import { expect, it } from 'vitest';
import { serve } from '../server.fixture.js';
import { configured, put } from '../settings/settings.fixture.js';

const MODEL = 'openai-compatible/local';
const FAILING = { tool: 'read', input: { path: 'missing.txt' } };

it.each([
  ['empty_reply', { text: '' }, {}],
  ['repeated_failure', FAILING, {}],
  ['max_ticks', FAILING, { maxTicks: 1 }],
])('says in text, in JSON and by its exit code that a turn ended with %s', async (stopReason, reply, limits) => {
  const { flags } = await serve(Array(40).fill(reply));
  const { holdfast } = configured({ user: { limits } });
  const reason = describeStopReason(stopReason);

  const text = await holdfast(['run', ...flags, 'Go']);
  const json = await holdfast(['run', ...flags, '--output', 'json', 'Go']);

  expect(text).toEqual({ code: 1, stdout: '', stderr: expect.stringContaining(reason) });
  expect({ code: json.code, ...JSON.parse(json.stdout) }).toMatchObject({ code: 1, stopReason, reason });
});

it('gives the model the text files that a prompt mentions, and says that another file is left out', async () => {
  const { flags, requests } = await serve([{ text: 'Seen' }]);
  const { holdfast, project } = configured();
  const texts = { 'data.json': '[1009]', 'a.yaml': 'city: Bern', Dockerfile: 'FROM scratch' };
  for (const [name, text] of Object.entries(texts)) put(join(project, name), text);
  put(join(project, 'a.pdf'), Buffer.from('%PDF-1.7\n\0\xff', 'latin1'));

  const prompt = 'Read @data.json @a.yaml @Dockerfile @a.pdf';
  const { code, stdout, stderr } = await holdfast(['run', ...flags, '--output', 'json', prompt]);

  for (const text of Object.values(texts)) expect(requests[0].body).toContain(text);
  expect({ code, stderr }).toEqual({ code: 0, stderr: expect.stringMatching(/! .*a\.pdf/) });
  expect(JSON.parse(stdout).warnings).toMatchObject([{ message: expect.stringContaining('a.pdf') }]);
});

it("reports the cost of the tier in a model's override", async () => {
  const { flags } = await serve([{ text: 'Hi' }]);
  const price = { input: 1, output: 1, tiers: [{ above: 10, input: 1000, output: 2000 }] };
  const { holdfast } = configured({ user: { modelOverrides: { [MODEL]: { price } } } });

  const { usage } = JSON.parse((await holdfast(['run', ...flags, '--output', 'json', 'Go'])).stdout);
  expect(usage).toMatchObject({ inputTokens: 11, outputTokens: 3, cost: 0.017 });
});
