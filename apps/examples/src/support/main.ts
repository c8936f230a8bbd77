// A day at the support product: its customers' pages, its staff's inbox and its payment provider.
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Chat } from '@ai-sdk/react';
import { createScriptedModel } from '@holdfast/interface/session/testing';
import { connectHttp } from '@holdfast/transport-http/client';
import { DefaultChatTransport, type UIMessage } from 'ai';
import { startSupport } from './server.js';

// This stands in for a real model. Each reply uses 400 of a tenant's 1,000 tokens.
const model = createScriptedModel(({ messages }) => {
  const usage = { inputTokens: 300, outputTokens: 100 };
  const last = messages.at(-1);
  const heard = JSON.stringify(last);

  if (last?.role === 'tool') return { usage, text: /Paid \$\d+\./.exec(heard)?.[0] ?? 'That did not go through.' };
  if (!heard.includes('refund')) return { usage, text: 'Glad to help.' };
  return { usage, calls: [{ toolName: 'refund', input: { orderId: '1009', amount: 80 } }] };
});

const folder = await mkdtemp(join(tmpdir(), 'holdfast-example-'));
const payouts: Promise<unknown>[] = [];

// This stands in for the payment provider, which calls the webhook twice.
function pay(payout: object): void {
  const request = { method: 'POST', headers: { Authorization: 'Bearer acme-pay' }, body: JSON.stringify(payout) };
  const post = (): Promise<Response> => fetch(`${url}/webhooks/paid`, request);
  payouts.push(post().then(post));
}

const first = await startSupport({ model, folder, pay });
const { url } = first;

// A customer's page. In a component, this is what `useChat` is given. Every customer may call their chat "help".
function openPage(token: string, onWaiting?: () => void): Chat<UIMessage> {
  const headers = { Authorization: `Bearer ${token}` };
  const transport = new DefaultChatTransport({ api: `${url}/v1/ai-sdk`, headers });
  return new Chat({ id: 'help', transport, onData: ({ type }) => type === 'data-waiting' && onWaiting?.() });
}

function show(name: string, { lastMessage }: Chat<UIMessage>): void {
  const shown = lastMessage?.parts.flatMap((part) => {
    if (part.type === 'tool-refund') return `[refund: ${part.state}]`;
    return part.type === 'text' ? part.text : [];
  });
  console.log(`${name} sees: ${shown?.join(' ')}`);
}

// A member of staff lists what waits in their scope, and approves a smaller amount.
async function workThroughInbox(token: string): Promise<void> {
  const host = await connectHttp(url, { token });
  const { sessions } = await host.listSessions({ status: 'waiting' });
  console.log(`The inbox of ${token} has ${sessions.length}.`);

  for (const { sessionId, owner, prompts = [] } of sessions) {
    const session = await host.session({ sessionId });

    for (const prompt of prompts.filter((each) => each.type === 'permission_request')) {
      console.log(`${owner} wants ${JSON.stringify(prompt.input)}, and gets 50.`);
      await session.resolvePermission(prompt.promptId, 'allow', { input: { ...prompt.input, amount: 50 } });
    }
  }
  await host.close();
}

// Ann's refund waits for staff. Her page has no button for it.
let onWaiting: (() => void) | undefined;
const ann = openPage('ann', () => onWaiting?.());
const asked = ann.sendMessage({ text: 'I want a refund' });
await new Promise<void>((resolve) => {
  onWaiting = resolve;
});

// The server restarts, which ends her response.
await first.stop();
await asked;
show('Ann', ann);
const second = await startSupport({ model, folder, pay, port: Number(new URL(url).port) });

// With no new message, a page goes on from what it has, whether or not the turn has ended since.
const continued = ann.sendMessage();
await workThroughInbox('gus');
await workThroughInbox('sam');
await continued;
await Promise.all(payouts);
show('Ann', ann);
console.log(`Payouts: ${payouts.length}`);

// Acme's budget runs out, and Globex has its own.
await ann.sendMessage({ text: 'Thanks' });
await ann.sendMessage({ text: 'One more thing' });
show('Ann', ann);

const bo = openPage('bo');
await bo.sendMessage({ text: 'Hello' });
show('Bo', bo);

await second.stop();
await rm(folder, { recursive: true });
