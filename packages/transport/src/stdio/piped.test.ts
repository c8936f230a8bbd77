import { PassThrough, Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { createApp } from '@holdfast/framework';
import { createScriptedModel } from '@holdfast/interface/session/testing';
import { serveStdio } from '@holdfast/transport/stdio';
import { expect, it, onTestFinished } from 'vitest';

it('requests that are piped in behind the creation of their session find it', async () => {
  const app = createApp({ model: createScriptedModel(['Hello']) });
  onTestFinished(() => app.close());
  const createSession = (...args) => new Promise(setImmediate).then(() => app.createSession(...args));

  const lines = [
    ['createSession', { options: { sessionId: 'a' } }],
    ['watch', { sessionId: 'a', watchId: 1 }],
    ['session/rename', { sessionId: 'a', args: { name: 'Piped' } }],
    ['send', { sessionId: 'a', args: { input: 'Hi' } }],
  ].map(([method, params]) => `${JSON.stringify({ jsonrpc: '2.0', id: method, method, params })}\n`);

  const output = new PassThrough();
  const serving = serveStdio({ ...app, createSession }, { input: Readable.from([lines.join('')]), output });
  const [written] = await Promise.all([text(output), serving]);
  const replies = written.trim().split('\n').map(JSON.parse);

  expect(replies.filter(({ error }) => error)).toEqual([]);
  expect(replies.find(({ id }) => id === 'send').result.response).toBe('Hello');
});
