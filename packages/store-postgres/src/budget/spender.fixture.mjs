// Two sessions of one tenant that send until its budget is spent. It tells its parent how many model calls it made.
import { once } from 'node:events';
import { createApp } from '@holdfast/framework';
import { createScriptedModel } from '@holdfast/interface/session/testing';
import { createPostgresBudget, PostgresSessionStore } from '../../dist/index.js';

const { schema, account } = JSON.parse(process.argv[2]);
const store = new PostgresSessionStore(process.env.HOLDFAST_TEST_POSTGRES, { schema });
const budget = createPostgresBudget({ store, accountsFor: () => account });
const model = createScriptedModel(() => ({ text: 'Hi', usage: { inputTokens: 9, outputTokens: 1 } }));
const app = createApp({ store, model, budget });

async function spend(session) {
  for (;;) {
    const { stopReason } = await session.send('Go');
    if (stopReason === 'budget_spent') return;
  }
}

const sessions = [await app.session(), await app.session()];
await sessions[0].send('First');
process.send('ready');
await once(process, 'message');

await Promise.all(sessions.map(spend));
await app.close();
await store.close();
process.send(model.requests.length, () => process.disconnect());
