import { describeStopReason } from '@holdfast/interface/log';
import { createScriptedModel } from '@holdfast/interface/session/testing';
import { expect, test } from 'vitest';
import { call, connect, scene, WAYS } from './client.fixture.js';

const UNKNOWN = call('nothing');

test.each([
  ['empty_reply', { text: '' }, {}],
  ['refusal', { finishReason: 'refusal' }, {}],
  ['max_output', { finishReason: 'length' }, {}],
  ['max_ticks', UNKNOWN, { maxTicks: 1 }],
  ['max_tokens', UNKNOWN, { maxTokens: 1 }],
  ['max_cost', { ...UNKNOWN, usage: { cost: 2 } }, { maxCost: 1 }],
  ['repeated_failure', UNKNOWN, {}],
])('the caller is told in words of the end %s', async (stopReason, reply, options) => {
  const { use } = await connect('stdio 2026', scene(() => reply, options).app);

  const report = await use('start_session', { prompt: 'Go' });
  expect(report).toMatchObject({ stopReason, response: '', reason: describeStopReason(stopReason) });
});

test.each(WAYS)('over %s text files reach the model, and the caller is told of one that is left out', async (way) => {
  const model = createScriptedModel(['Seen'], { mediaTypes: ['text/plain'] });
  const { use } = await connect(way, scene([], { model }).app);
  const attachments = [
    { name: 'data.json', mediaType: 'application/json; charset=utf-8', data: btoa('[1009]') },
    { name: 'a.yaml', mediaType: 'application/yaml', data: btoa('a: 1') },
    { name: 'Dockerfile', mediaType: 'application/octet-stream', data: btoa('FROM scratch') },
    { name: 'a.zip', mediaType: 'application/zip', data: 'UEsA/w==' },
  ];
  const { reason, warnings } = await use('start_session', { prompt: 'Look', attachments });

  const files = model.requests[0].messages[0].content.filter(({ type }) => type === 'file');
  expect(files).toMatchObject(attachments.slice(0, 3).map(({ name }) => ({ name, mediaType: 'text/plain' })));
  expect(warnings).toEqual([{ code: 'file_left_out', message: expect.stringContaining('a.zip') }]);
  expect(reason).toBeUndefined();
});
