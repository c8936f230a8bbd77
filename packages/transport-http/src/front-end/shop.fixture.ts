import { createApp } from '@holdfast/framework';
import { createModelError } from '@holdfast/interface/model';
import { createScriptedModel, createTestSessionHost } from '@holdfast/interface/session/testing';
import { defineTool, suspend } from '@holdfast/interface/tool';
import { bearerTokenOf } from '@holdfast/transport';
import { expect, onTestFinished, vi } from 'vitest';
import { z } from 'zod';
import { agUiRoutes } from '../ag-ui/index.js';
import { aiSdkRoutes } from '../ai-sdk/index.js';
import { serveHttp } from '../node/index.js';

const CALLERS = {
  owner: { principal: 'shop', access: 'drive' },
  brief: { principal: 'shop', access: 'drive', expiresAt: 1000 },
  watcher: { principal: 'shop', access: 'observe' },
  customer: { principal: 'ann', access: 'chat', metadata: { tenant: 'acme' } },
  stranger: { principal: 'other', access: 'drive' },
};

export const bearer = (token = 'owner') => ({ authorization: `Bearer ${token}` });
export const refund = (order) => ({ toolName: 'refund', input: { order } });
export const overloaded = () => createModelError('Overloaded', { retryable: true });

export function gate() {
  let open;
  const opened = new Promise((resolve) => {
    open = resolve;
  });
  return { opened, open };
}

/** A server with both front ends, a tool for staff to approve, one for its user, and one that asks a question. */
export async function startShop(script, { aiSdk, limits, clock, sessionApi, ...options } = {}) {
  const refunds = [];
  const tools = [
    defineTool({
      name: 'refund',
      description: 'Refund an order',
      input: z.object({ order: z.number() }),
      effect: 'execute',
      run: ({ order }) => refunds.push(order) && `Refunded ${order}`,
    }),
    defineTool({
      name: 'book',
      description: 'Book a table',
      input: z.object({}),
      effect: 'modify',
      approval: 'user',
      userSees: ['result'],
      run: () => 'Booked',
    }),
    defineTool({
      name: 'pick',
      description: 'Ask for a colour',
      input: z.object({}),
      effect: 'inspect',
      run: () => suspend({ type: 'ask', question: 'Which colour?', options: ['red', 'blue'] }),
      resume: (_input, { answer }) => `Picked ${answer}`,
    }),
  ];

  const model = createScriptedModel(script, options.model);
  const app = createApp({ model, tools, retryDelayMs: 1, ...options.app });
  const served = await serve(app, { aiSdk, limits, clock, sessionApi });
  onTestFinished(() => app.close());
  return { app, model, refunds, ...served };
}

/** The same server in front of the host double, where every call needs approval. */
export async function startDouble(script) {
  const { host, model } = createDouble(script);
  return { model, ...(await serve(host)) };
}

async function serve(host, { aiSdk, ...options } = {}) {
  const authorize = (request) => CALLERS[bearerTokenOf(request)];
  const server = await serveHttp(host, { authorize, ...options, routes: [aiSdkRoutes(aiSdk), agUiRoutes()] });
  onTestFinished(server.close);

  const post = (path, body, headers = bearer()) =>
    fetch(`${server.url}/v1/${path}`, { method: 'POST', headers, body: JSON.stringify(body) });
  return { post, url: server.url };
}

/** The host double. Once all that the test starts later has been closed, no link to it may be left open. */
function createDouble(script) {
  const model = createScriptedModel(script);
  const host = createTestSessionHost({ model });

  onTestFinished(async () => {
    for (const { sessionId } of (await host.listSessions()).sessions) {
      await vi.waitFor(() => expect(host.control(sessionId).countOpenLinks()).toBe(0), 10_000);
    }
  });
  return { host, model };
}
