// A support product for several tenants. Customers chat, staff approve refunds, and a payment provider confirms them.
import { createApp, createMemoryBudget } from '@holdfast/framework';
import type { IModel } from '@holdfast/interface/model';
import { type ICaller, sessionFromLink } from '@holdfast/interface/session';
import { defineTool, suspend } from '@holdfast/interface/tool';
import { NodeSessionStore } from '@holdfast/store-file';
import { bearerTokenOf } from '@holdfast/transport';
import type { TAddRoutes } from '@holdfast/transport-http';
import { aiSdkRoutes } from '@holdfast/transport-http/ai-sdk';
import { serveHttp } from '@holdfast/transport-http/node';
import { z } from 'zod';

const DAY_MS = 86_400_000;

// This stands in for your own sign-in. Each tenant's payment provider has a token too.
const callers = new Map<string | undefined, ICaller>([
  ['ann', { principal: 'acme/ann', access: 'chat', metadata: { tenant: 'acme' } }],
  ['bo', { principal: 'globex/bo', access: 'chat', metadata: { tenant: 'globex' } }],
  ['sam', { principal: 'acme/sam', access: 'drive', scope: { tenant: 'acme' } }],
  ['gus', { principal: 'globex/gus', access: 'drive', scope: { tenant: 'globex' } }],
]);
const providers = new Map<string | undefined, ICaller>([
  ['acme-pay', { principal: 'acme/payments', access: 'drive', scope: { tenant: 'acme' } }],
]);

/** What the payment provider is asked for. It later posts the same to the webhook. */
const payoutSchema = z.object({ sessionId: z.string(), reference: z.string(), amount: z.number() });

interface ISupportOptions {
  model: IModel;
  folder: string;
  port?: number;
  pay(payout: z.infer<typeof payoutSchema>): void;
}

// It lasts as long as the process. A budget on PostgreSQL outlives it, and is shared by replicas.
const budget = createMemoryBudget({
  accountsFor: ({ header }) => ({ account: String(header.metadata.tenant), per: 'month', maxTokens: 1000 }),
});

/** Starts the product. */
export async function startSupport({
  model,
  folder,
  port,
  pay,
}: ISupportOptions): Promise<{ url: string; stop(): Promise<void> }> {
  const refund = defineTool({
    name: 'refund',
    description: 'Refund an amount of an order',
    input: z.object({ orderId: z.string(), amount: z.number().positive() }),
    effect: 'execute',
    approval: 'staff',

    run({ amount }, { sessionId, callId, now }) {
      pay({ sessionId, reference: callId, amount });
      return suspend({ type: 'signal', key: callId, until: now() + DAY_MS });
    },
    resume: ({ amount }, { type }) => (type === 'signal' ? `Paid $${amount}.` : 'The payment is not confirmed yet.'),
  });

  const store = new NodeSessionStore(folder);
  const app = createApp({ model, store, budget, tools: [refund], instructions: 'Help with orders.' });
  await app.recover();

  // A route outside /v1 checks its own credentials. A provider may post twice, and a signal counts once.
  const webhook: TAddRoutes = (routes) =>
    routes.post('/webhooks/paid', async (context) => {
      const provider = providers.get(bearerTokenOf(context.req.raw));
      if (!provider) return context.body(null, 401);

      const payout = payoutSchema.safeParse(await context.req.json().catch(() => undefined));
      if (!payout.success) return context.text(z.prettifyError(payout.error), 400);

      const session = await sessionFromLink(await app.openSession(payout.data.sessionId, {}, provider));
      await session.sendSignal(payout.data.reference).finally(() => session.release());
      return context.body(null, 204);
    });

  const server = await serveHttp(app, {
    port,
    authorize: (request) => callers.get(bearerTokenOf(request)),
    routes: [aiSdkRoutes(), webhook],
  });
  return { url: server.url, stop: () => server.close().then(() => app.close()) };
}
