import { createApp } from '@holdfast/framework';
import { createScriptedModel } from '@holdfast/interface/session/testing';
import { serveStdio } from '@holdfast/transport/stdio';

const app = createApp({ model: createScriptedModel(() => `Hello from ${process.pid}`) });
await serveStdio(app);
await app.close();
