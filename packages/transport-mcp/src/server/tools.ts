import { permissionAnswerSchema } from '@holdfast/interface/log';
import {
  createError,
  type IInteractiveSession,
  isTurnNotRunError,
  parseArgument,
  toJson,
} from '@holdfast/interface/session';
import { toClientError } from '@holdfast/transport/carrier';
import type { McpServer, ServerContext } from '@modelcontextprotocol/server';
import type { z } from 'zod';
import { briefly } from './brief-schema.js';
import { followTurn, openTurnIds, resumeTurn, type TToolReply } from './follow-turn.js';
import { type IResumption, type IServing, MODEL_DRIVER_ID } from './options.js';
import { failureOf, resultOf, turnReportSchema } from './results.js';
import * as schemas from './tool-schemas.js';
import { transcriptUri } from './transcripts.js';
import { type TWanted, withSession } from './with-session.js';

type TArgs<TName extends keyof typeof schemas> = z.output<(typeof schemas)[TName]>;
type THandler<TInput> = (args: TInput, context: ServerContext) => Promise<TToolReply>;

const driverId = MODEL_DRIVER_ID;

/** The running turn, or else the last that is queued, or else the last that ran. */
function currentTurnId(session: IInteractiveSession): string | undefined {
  const { turn, queue, messages } = session.getState();
  return (turn ?? queue.at(-1) ?? messages.findLast(({ turnId }) => turnId))?.turnId;
}

async function submit(
  session: IInteractiveSession,
  { prompt, attachments, turnId }: Pick<TArgs<'continueSchema'>, 'prompt' | 'attachments' | 'turnId'>,
  { source }: IServing,
): Promise<string | undefined> {
  if (prompt === undefined && !attachments?.length) return turnId ?? currentTurnId(session);

  const turn = await session.submit(prompt ?? '', { attachments, turnId, driverId, source });

  // A turn that a full queue dropped is never stored, so only this handle can say why it did not run.
  if (!openTurnIds(session).includes(turn.turnId)) {
    const [outcome] = await Promise.allSettled([turn.completed]);
    if (outcome.status === 'rejected' && isTurnNotRunError(outcome.reason)) throw outcome.reason;
  }
  return turn.turnId;
}

async function answerPrompt(
  session: IInteractiveSession,
  { promptId, answer, reason }: TArgs<'answerSchema'>,
  { allowModelApproval }: IServing,
): Promise<string | undefined> {
  const prompt = session.getOpenPrompts().find((open) => open.promptId === promptId);
  if (!prompt)
    throw createError('prompt_settled', `Prompt "${promptId}" is not open. Call continue_session to see what is.`);

  if (prompt.type === 'ask_request') {
    await session.resolveAsk(promptId, toJson(answer), { driverId });
    return prompt.turnId ?? currentTurnId(session);
  }

  const decision = parseArgument(permissionAnswerSchema, answer, 'answer');
  if (decision !== 'deny' && !allowModelApproval)
    throw createError(
      'forbidden',
      `Only a person can allow this call of ${prompt.toolName}. Ask your user, or deny it.`,
    );

  await session.resolvePermission(promptId, decision, { reason, driverId });
  return prompt.turnId;
}

async function abort(session: IInteractiveSession, { sessionId, turnId }: TArgs<'abortSchema'>): Promise<TToolReply> {
  const open = openTurnIds(session);

  await (turnId === undefined ? session.stop() : session.abort({ turnId }));
  return resultOf({ sessionId, stoppedTurnIds: open.filter((id) => turnId === undefined || id === turnId) });
}

async function list({ host }: IServing, query: TArgs<'listSchema'>): Promise<TToolReply> {
  const page = await host.listSessions(query);
  const sessions = page.sessions.map(({ sessionId, name, preview, cwd, status, updatedAt }) => {
    const transcript = transcriptUri(sessionId);
    return { sessionId, name, preview, cwd, status, updatedAt: new Date(updatedAt).toISOString(), transcript };
  });

  return resultOf({ sessions, nextCursor: page.nextCursor });
}

function reportingFailures<TInput>({ report }: IServing, handle: THandler<TInput>): THandler<TInput> {
  return (args, context) => handle(args, context).catch((error: unknown) => failureOf(toClientError(error, report)));
}

/** A tool that acts and then follows a turn. When the call comes back with a form's answer, it does not act again. */
function following<TInput extends { waitSeconds: number }>(
  serving: IServing,
  open: (args: TInput) => TWanted,
  act: (session: IInteractiveSession, args: TInput, serving: IServing) => Promise<string | undefined>,
): THandler<TInput> {
  return reportingFailures(serving, async (args, context) => {
    const resumption = context.mcpReq.requestState<IResumption>();
    const wanted = resumption ? { sessionId: resumption.sessionId } : open(args);

    return withSession(wanted, serving, async (session) => {
      const call = { serving, context, session, waitSeconds: args.waitSeconds };
      if (resumption) return resumeTurn(call, resumption);

      const turnId = await act(session, args, serving);
      return turnId ? followTurn(call, turnId) : resultOf({ sessionId: session.getSessionId(), status: 'idle' });
    });
  });
}

/** No tool takes a folder, a mode, a rule or a slash command, since each is a way round approval. */
export function addTools(server: McpServer, serving: IServing): void {
  const { allowModelApproval } = serving;
  const open = ({ sessionId }: { sessionId: string }): TWanted => ({ sessionId });
  const approval = allowModelApproval ? 'allow or deny' : 'deny (only a person can allow)';

  server.registerTool(
    'start_session',
    {
      title: 'Start a session',
      description: 'Give a task to a new agent session, and wait for its reply.',
      inputSchema: briefly(schemas.startSchema),
      outputSchema: turnReportSchema,
    },
    following<TArgs<'startSchema'>>(serving, ({ name }) => ({ create: { name } }), submit),
  );

  server.registerTool(
    'continue_session',
    {
      title: 'Continue a session',
      description: 'Send a session its next message, or wait for the turn that it is working on.',
      inputSchema: briefly(schemas.continueSchema),
      outputSchema: turnReportSchema,
    },
    following<TArgs<'continueSchema'>>(serving, open, submit),
  );

  server.registerTool(
    'answer_prompt',
    {
      title: 'Answer a prompt',
      description: `Answer a waiting session's question, or ${approval} its permission request. Then wait for its reply.`,
      inputSchema: briefly(schemas.answerSchema),
      outputSchema: turnReportSchema,
    },
    following<TArgs<'answerSchema'>>(serving, open, answerPrompt),
  );

  server.registerTool(
    'abort_session',
    {
      title: 'Abort a session',
      description: "Stop a session's running turn and cancel those that are queued. The conversation is kept.",
      inputSchema: briefly(schemas.abortSchema),
      outputSchema: schemas.abortedSchema,
      annotations: { idempotentHint: true, openWorldHint: false },
    },
    reportingFailures<TArgs<'abortSchema'>>(serving, async (args) =>
      withSession(open(args), serving, (session) => abort(session, args)),
    ),
  );

  server.registerTool(
    'list_sessions',
    {
      title: 'List sessions',
      description: 'List stored sessions, the last changed first.',
      inputSchema: briefly(schemas.listSchema),
      outputSchema: schemas.listedSchema,
      annotations: { readOnlyHint: true, openWorldHint: false },
    },
    reportingFailures<TArgs<'listSchema'>>(serving, (args) => list(serving, args)),
  );
}
