import { createApp } from '@holdfast/framework';
import { createScriptedModel } from '@holdfast/interface/session/testing';
import { createHttpHandler } from '@holdfast/transport-http';
import { toNodeListener } from '@holdfast/transport-http/node';
import express from 'express';

const app = createApp({ model: createScriptedModel(() => 'Hello') });
const listener = toNodeListener(createHttpHandler(app, { token: 'secret' }));

const server = express()
  .use('/plain', listener)
  .use('/parsed', express.json(), listener)
  .listen(0, '127.0.0.1', () => console.log(`http://127.0.0.1:${server.address().port}`));
