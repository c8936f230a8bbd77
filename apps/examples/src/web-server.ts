// A server for two teams, and their clients. The clients would usually be other programs or web pages.
import { createApp } from '@holdfast/framework';
import { type ICaller, isHoldfastError } from '@holdfast/interface/session';
import { createScriptedModel } from '@holdfast/interface/session/testing';
import { bearerTokenOf } from '@holdfast/transport';
import { connectHttp } from '@holdfast/transport-http/client';
import { serveHttp } from '@holdfast/transport-http/node';

// The server. It says who each request is from, and the app keeps each principal to its own sessions.
const callers = new Map<string | undefined, ICaller>([
  ['support-token', { principal: 'support', access: 'drive' }],
  ['sales-token', { principal: 'sales', access: 'drive' }],
]);

const app = createApp({ model: createScriptedModel([{ text: ['It left ', 'the warehouse ', 'today.'] }]) });
const server = await serveHttp(app, { authorize: (request) => callers.get(bearerTokenOf(request)) });

// A client. Its session has the same members as one beside the app.
const laptop = await connectHttp(server.url, { token: 'support-token' });
const session = await laptop.session({ sessionId: 'ticket-42' });

session.on('text_delta', ({ text }) => process.stdout.write(text));
const turn = await session.submit('Where is order 1009?');
await turn.completed;
await laptop.close();

// The session outlives the connection. Another client of the same team has it all, and reads it without waiting.
const phone = await connectHttp(server.url, { token: 'support-token' });
const rejoined = await phone.session({ sessionId: 'ticket-42' });

console.log(`\nAnother client of the team sees ${rejoined.getMessages().length} messages.`);
await phone.close();

// To the other team it does not exist. Errors keep their code across the wire.
const stranger = await connectHttp(server.url, { token: 'sales-token' });

try {
  await stranger.openSession('ticket-42');
} catch (error) {
  if (!isHoldfastError(error)) throw error;
  console.log(`The other team gets ${error.code}.`);
}

await stranger.close();
await app.close();
await server.close();
