import { EventEmitter, once } from 'node:events';
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PassThrough, Readable, Writable } from 'node:stream';
import { client, ndJsonStream } from '@agentclientprotocol/sdk';
import { createApp } from '@holdfast/framework';
import { createScriptedModel, createTestSessionHost } from '@holdfast/interface/session/testing';
import { defineTool, suspend, toolResult } from '@holdfast/interface/tool';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { expect, onTestFinished, vi } from 'vitest';
import { z } from 'zod';
import { serveAcp } from './index.js';

const ajv = new Ajv2020({ strict: false, validateFormats: false });
ajv.addSchema(createRequire(import.meta.url)('../node_modules/@agentclientprotocol/sdk/schema/v1/schema.json'), 'acp');

const SCHEMAS = {
  'session/update': 'SessionNotification',
  'session/request_permission': 'RequestPermissionRequest',
  'elicitation/create': 'CreateElicitationRequest',
};

export const text = (value) => ({ type: 'text', text: value });
export const call = (toolName, input = {}) => ({ calls: [{ toolName, input }] });
export const choose = (optionId) => ({ outcome: { outcome: 'selected', optionId } });
export const never = () => new Promise(() => {});

const DIFF = '--- a.txt\n+++ a.txt\n@@ -1,2 +1,2 @@\n keep\n-old\n+new\n\\ No newline at end of file\n';

/** An app with a scripted model, a folder, and tools that note their calls in `ran`. */
export function scene(replies, options = {}) {
  const cwd = realpathSync(mkdtempSync(join(tmpdir(), 'holdfast-acp-')));
  const ran = [];
  const path = join(cwd, 'a.txt');

  const tools = [
    defineTool({
      name: 'edit',
      description: 'Edits',
      input: z.object({ path: z.string() }),
      effect: 'modify',
      subjects: () => [{ kind: 'path', value: path }],
      preview: () => ({ format: 'diff', text: DIFF }),
      run(input, context) {
        ran.push(input.path);
        context.update({ text: 'one ' });
        context.update({ text: 'two' });
        return toolResult({ text: 'Edited.', details: { path, diff: DIFF } });
      },
    }),
    defineTool({
      name: 'ask',
      description: 'Asks',
      input: z.object({}),
      effect: 'inspect',
      run: () => suspend({ type: 'ask', question: 'Which colour?', options: ['red', 'blue'] }),
      resume: (_input, { answer }) => void ran.push(answer),
    }),
  ];

  const model = createScriptedModel(replies, {
    contextWindow: 100_000,
    mediaTypes: ['image/png', 'text/plain'],
    canThink: true,
  });
  const app = createApp({ model, tools, retryDelayMs: 0, ...options });
  onTestFinished(() => app.close().then(() => rmSync(cwd, { recursive: true })));
  return { app, model, cwd, path, ran };
}

/** The SDK's client. All that the agent sends of its own accord is checked against the protocol's JSON Schema. */
export async function connectEditor(host, { onPermission = never, onForm = never, capabilities, ...options } = {}) {
  const [input, output] = [new PassThrough(), new PassThrough()];
  const problems = [];
  const served = serveAcp(host, { input, output, onError: (error) => problems.push(error), ...options });

  const updates = [];
  const messages = [];
  const arrivals = new EventEmitter();
  const stream = ndJsonStream(Writable.toWeb(input), Readable.toWeb(output));

  function transform(message, controller) {
    const name = SCHEMAS[message.method];
    if (name && !ajv.validate(`acp#/$defs/${name}`, message.params)) problems.push(message);
    if (message.method === 'session/update') updates.push(message.params.update);

    messages.push(message);
    arrivals.emit('message');
    controller.enqueue(message);
  }

  const { agent } = client()
    .onNotification('session/update', () => {})
    .onRequest('session/request_permission', ({ params }) => onPermission(params))
    .onRequest('elicitation/create', ({ params }) => onForm(params))
    .connect({ ...stream, readable: stream.readable.pipeThrough(new TransformStream({ transform })) });

  async function leave() {
    input.end();
    await served;
  }
  onTestFinished(() => leave().then(() => expect(problems).toEqual([])));

  const of = (kind) => updates.filter(({ sessionUpdate }) => sessionUpdate === kind);
  return {
    hello: await agent.request('initialize', { protocolVersion: 1, clientCapabilities: capabilities }),
    request: (method, params, how) => agent.request(method, params, how),
    create: async (cwd) => (await agent.request('session/new', { cwd, mcpServers: [] })).sessionId,
    load: (sessionId, cwd) => agent.request('session/load', { sessionId, cwd, mcpServers: [] }),
    prompt: (sessionId, words) => agent.request('session/prompt', { sessionId, prompt: [text(words)] }),
    cancel: (sessionId) => agent.notify('session/cancel', { sessionId }),
    said: (kind = 'agent_message_chunk') =>
      of(kind)
        .map(({ content }) => content.text)
        .join(''),
    async until(words) {
      while (!JSON.stringify(messages).includes(words)) await once(arrivals, 'message');
    },
    of,
    updates,
    messages,
    input,
    leave,
  };
}

/** The host double. Once all that the test starts later has been closed, no link to it may be left open. */
export function createDouble(script, info) {
  const model = createScriptedModel(script, info);
  const host = createTestSessionHost({ model });

  onTestFinished(async () => {
    for (const { sessionId } of (await host.listSessions()).sessions) {
      await vi.waitFor(() => expect(host.control(sessionId).countOpenLinks()).toBe(0), 10_000);
    }
  });
  return { host, model };
}
