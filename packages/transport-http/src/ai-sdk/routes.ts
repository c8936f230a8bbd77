import type { TTurnStatus } from '@holdfast/interface/session';
import { Chat, unfinishedTurnOf } from '../front-end/chat.js';
import { followTurn } from '../front-end/follow-turn.js';
import { respondWithStream } from '../front-end/respond.js';
import { addStopRoute } from '../front-end/stop-route.js';
import type { TAddRoutes } from '../server/add-routes.js';
import type { EventStream } from '../server/event-stream.js';
import { readJson } from '../server/read-json.js';
import { ChunkWriter } from './chunk-writer.js';
import { describe } from './describe.js';
import { applyChatRequest, parseChatRequest, type TPostedPart } from './request.js';
import { uiMessagesOf } from './ui-messages.js';

const STREAM_HEADERS = { 'X-Vercel-AI-UI-Message-Stream': 'v1' };

/** How to speak to `useChat`. */
export interface IAiSdkRoutesOptions {
  /** Sends each reply only once it is stored, so that nothing from a failed attempt is ever shown. */
  wholeReplies?: boolean;
}

/** The routes under `/v1/ai-sdk`, for a handler's `routes`. A chat's id is its session's. */
export function aiSdkRoutes({ wholeReplies = false }: IAiSdkRoutesOptions = {}): TAddRoutes {
  const addRoutes: TAddRoutes = (app, gateway) => {
    function follow(chat: Chat, stream: EventStream, turn: TTurnStatus, held: TPostedPart[]): Promise<void> {
      const writer = new ChunkWriter(stream, turn.turnId, held, wholeReplies);
      return followTurn({ gateway, chat, stream, turn, writer });
    }

    addStopRoute(app, gateway, '/v1/ai-sdk');

    app.post('/v1/ai-sdk', async (context) => {
      const request = parseChatRequest(await readJson(context.req.raw, gateway.limits));
      const chat = new Chat(gateway, context.var.caller, request.id);
      const held = request.message.role === 'assistant' ? request.message.parts : [];

      const work = async (stream: EventStream): Promise<void> =>
        follow(chat, stream, await applyChatRequest(chat, request), held);
      return respondWithStream(context, gateway, work, STREAM_HEADERS);
    });

    app.get('/v1/ai-sdk/:id/stream', async (context) => {
      const chat = new Chat(gateway, context.var.caller, context.req.param('id'));
      const turn = unfinishedTurnOf(await chat.findState());

      // Hono answers HEAD from this route and drops the body unread, which would leave the stream open.
      if (!turn || context.req.method === 'HEAD') return new Response(null, { status: turn ? 200 : 204 });
      return respondWithStream(context, gateway, (stream) => follow(chat, stream, turn, []), STREAM_HEADERS);
    });

    app.get('/v1/ai-sdk/:id/messages', async (context) => {
      const chat = new Chat(gateway, context.var.caller, context.req.param('id'));
      const state = await chat.findState();
      return Response.json(state ? uiMessagesOf(state, await chat.readNotices(state)) : []);
    });
  };

  return Object.assign(addRoutes, { describe });
}
