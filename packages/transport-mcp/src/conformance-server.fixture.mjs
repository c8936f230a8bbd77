import { createApp } from '@holdfast/framework';
import { createScriptedModel } from '@holdfast/interface/session/testing';
import { serveMcpHttp } from '@holdfast/transport-mcp';

// The conformance suite sends no token, so this admits anyone on loopback to an app with no tools and no store.
const app = createApp({ model: createScriptedModel([]) });
const authorize = () => ({ principal: 'conformance', access: 'drive' });
const { url } = await serveMcpHttp(app, { authorize, port: Number(process.argv[2] ?? 0) });

console.log(url);
