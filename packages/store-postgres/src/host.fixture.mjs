// A host that is killed in the middle of a turn. Argument: the store's options as JSON.
import { createApp } from '@holdfast/framework';
import { createScriptedModel } from '@holdfast/interface/session/testing';
import { PostgresSessionStore } from '../dist/index.js';

const store = new PostgresSessionStore(process.env.HOLDFAST_TEST_POSTGRES, JSON.parse(process.argv[2]));
const app = createApp({ store, model: createScriptedModel(() => process.kill(process.pid, 'SIGKILL')) });

await (await app.session({ sessionId: 'a' })).send('Go', { turnId: 't' });
