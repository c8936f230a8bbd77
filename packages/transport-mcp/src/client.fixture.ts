import { PassThrough } from 'node:stream';
import { createApp } from '@holdfast/framework';
import { createScriptedModel, createTestSessionHost } from '@holdfast/interface/session/testing';
import { defineTool, suspend } from '@holdfast/interface/tool';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { StdioServerTransport } from '@modelcontextprotocol/server/stdio';
import { expect, onTestFinished, vi } from 'vitest';
import { z } from 'zod';
import { serveMcpHttp, serveMcpStdio } from './index.js';

export const WAYS = ['stdio 2025', 'stdio 2026', 'http 2025', 'http 2026'];
export const call = (toolName, input = {}) => ({ calls: [{ toolName, input }] });
export const accept = (content) => ({ action: 'accept', content });

/** An app with a scripted model, and tools that note their calls in `ran`. */
export function scene(replies, options = {}) {
  const ran = [];
  const tools = [
    defineTool({
      name: 'refund',
      description: 'Refunds',
      input: z.object({ order: z.int() }),
      effect: 'execute',
      run: ({ order }) => void ran.push(order),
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

  const model = createScriptedModel(replies);
  const app = createApp({ model, tools, ...options });
  onTestFinished(() => app.close());
  return { app, model, ran };
}

export function httpTransport(url, token, fetch) {
  return new StreamableHTTPClientTransport(new URL(url), {
    fetch,
    requestInit: { headers: { authorization: `Bearer ${token}` } },
  });
}

/** The official client, which shows forms if it is given `onForm`. */
export async function connectClient(transport, revision, onForm) {
  const client = new Client(
    { name: 'test', version: '1' },
    {
      capabilities: onForm ? { elicitation: { form: {} } } : {},
      ...(revision === '2026' && { versionNegotiation: { mode: { pin: '2026-07-28' } } }),
    },
  );
  if (onForm) client.setRequestHandler('elicitation/create', ({ params }) => onForm(params));

  await client.connect(transport);
  onTestFinished(() => client.close());

  async function use(name, args = {}, options) {
    const result = await client.callTool({ name, arguments: args }, options);
    return result.isError ? { failure: result.content[0].text } : result.structuredContent;
  }
  return { client, use };
}

/** Serves a host in one of the {@link WAYS}, and connects to it. */
export async function connect(way, host, { onForm, ...options } = {}) {
  const [carrier, revision] = way.split(' ');

  if (carrier === 'http') {
    const server = await serveMcpHttp(host, options);
    onTestFinished(server.close);
    return { ...(await connectClient(httpTransport(server.url, server.token), revision, onForm)), stop: server.close };
  }

  const [input, output] = [new PassThrough(), new PassThrough()];
  const served = serveMcpStdio(host, { input, output, ...options });
  async function stop() {
    input.end();
    await served;
  }
  onTestFinished(stop);

  // The framing is the same both ways, so the server's transport does for a client in this process.
  return { ...(await connectClient(new StdioServerTransport(output, input), revision, onForm)), stop };
}

/** The host double. Once all that the test starts later has been closed, no link to it may be left open. */
export function createDouble(script) {
  const model = createScriptedModel(script);
  const host = createTestSessionHost({ model });

  onTestFinished(async () => {
    for (const { sessionId } of (await host.listSessions()).sessions) {
      await vi.waitFor(() => expect(host.control(sessionId).countOpenLinks()).toBe(0), 10_000);
    }
  });
  return { host, model };
}
