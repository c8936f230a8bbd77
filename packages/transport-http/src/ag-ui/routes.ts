import { Chat } from '../front-end/chat.js';
import { followTurn } from '../front-end/follow-turn.js';
import { respondWithStream } from '../front-end/respond.js';
import { addStopRoute, describeStopRoute } from '../front-end/stop-route.js';
import type { TAddRoutes } from '../server/add-routes.js';
import { events, inlineBody, route } from '../server/openapi-parts.js';
import { readJson } from '../server/read-json.js';
import { EventWriter } from './event-writer.js';
import { joinNewMessages } from './new-messages.js';
import { applyRunInput, parseRunInput, runInputSchema } from './run-input.js';

function describe(): Record<string, object> {
  const content = events("Each event's data is an AG-UI event");
  return {
    '/v1/ag-ui': { post: route('runAgUi', 'Run or resume a thread', content, inlineBody(runInputSchema)) },
    ...describeStopRoute('/v1/ag-ui', 'stopAgUi'),
  };
}

/** The routes under `/v1/ag-ui`, for a handler's `routes`. A thread's id is its session's. */
export function agUiRoutes(): TAddRoutes {
  const addRoutes: TAddRoutes = (app, gateway) => {
    addStopRoute(app, gateway, '/v1/ag-ui');

    app.post('/v1/ag-ui', async (context) => {
      const posted = parseRunInput(await readJson(context.req.raw, gateway.limits));
      const chat = new Chat(gateway, context.var.caller, posted.threadId);

      return respondWithStream(context, gateway, async (stream) => {
        const input = await joinNewMessages(chat, posted);
        const turn = await applyRunInput(chat, input);
        const state = await chat.findState();
        const writer = new EventWriter(stream, input, await chat.readNotices(state), turn?.turnId);
        if (turn) return followTurn({ gateway, chat, stream, turn, writer });

        writer.showIdle(state);
        stream.ending.end(new Error('The response is complete.'));
      });
    });
  };

  return Object.assign(addRoutes, { describe });
}
