import { realpath } from 'node:fs/promises';
import { isAbsolute, resolve } from 'node:path';
import type {
  ListSessionsRequest,
  ListSessionsResponse,
  LoadSessionResponse,
  NewSessionRequest,
  NewSessionResponse,
  ResumeSessionRequest,
} from '@agentclientprotocol/sdk';
import {
  createError,
  type ISessionHost,
  type ISessionView,
  isHoldfastError,
  messageOf,
  sessionFromLink,
} from '@holdfast/interface/session';
import { configOptionsOf, modesOf } from './config-options.js';
import type { IEditor } from './editor.js';
import { EditorSession } from './editor-session.js';
import type { IAcpOptions, IAcpSessionRequest } from './options.js';

/** Sessions are stored under the real path, so that a folder is the same one however an editor spells it. */
async function realFolder(cwd: string): Promise<string> {
  if (!isAbsolute(cwd)) throw createError('invalid_argument', `The folder "${cwd}" is relative. Give its whole path.`);

  return realpath(cwd).catch((cause: unknown) => {
    const message = `The folder "${cwd}" cannot be used (${messageOf(cause)}). Choose one that exists.`;
    throw createError('invalid_argument', message, { cause });
  });
}

/** Opening continues unfinished work, which must not happen under another project's rules. */
async function assertFolder({ sessionId, cwd: stored }: ISessionView, cwd: string): Promise<void> {
  if (stored === undefined || (await realpath(stored).catch(() => stored)) === cwd) return;

  const message = `Session "${sessionId}" works in ${stored}, not in ${cwd}. Open that folder, or move the session.`;
  throw createError('invalid_argument', message);
}

/** A page of the sessions that an editor can load, which are those that have a folder. */
export async function listSessions(host: ISessionHost, request: ListSessionsRequest): Promise<ListSessionsResponse> {
  const folder = request.cwd ?? undefined;
  const cwd = folder && (await realpath(folder).catch(() => resolve(folder)));
  const { sessions, nextCursor } = await host.listSessions({ cwd, cursor: request.cursor ?? undefined });

  return {
    nextCursor,
    sessions: sessions.flatMap(({ sessionId, cwd, name, preview, updatedAt }) =>
      cwd
        ? { sessionId, cwd: folder ?? cwd, title: name ?? preview, updatedAt: new Date(updatedAt).toISOString() }
        : [],
    ),
  };
}

/** The sessions that one editor has open. */
export class OpenSessions {
  readonly #open = new Map<string, EditorSession>();
  readonly #opening = new Map<string, Promise<EditorSession>>();

  constructor(
    private readonly host: ISessionHost,
    private readonly options: IAcpOptions,
    private readonly editor: IEditor,
  ) {}

  get(sessionId: string): EditorSession {
    const open = this.#open.get(sessionId);
    if (open) return open;
    throw createError('session_not_found', `Session "${sessionId}" is not open in this editor. Load it first.`);
  }

  async create({ cwd, mcpServers }: NewSessionRequest): Promise<NewSessionResponse> {
    const request = { sessionId: crypto.randomUUID(), cwd: await realFolder(cwd), mcpServers };
    const open = await this.#attach(request);

    return { sessionId: request.sessionId, ...this.#introduce(open) };
  }

  /** A session that is already open keeps its handle, so that a prompt under way still gets its answer. */
  async open(params: ResumeSessionRequest, { replay }: { replay: boolean }): Promise<LoadSessionResponse> {
    const { sessionId, mcpServers = [] } = params;
    const opening = this.#opening.get(sessionId) ?? this.#reopen(sessionId, params.cwd, mcpServers);
    this.#opening.set(sessionId, opening);

    const open = await opening.finally(() => this.#opening.delete(sessionId));
    if (replay) await open.replay();
    return this.#introduce(open);
  }

  async cancel(sessionId: string): Promise<void> {
    await this.#opening.get(sessionId);
    await this.#open.get(sessionId)?.cancel();
  }

  async close(sessionId: string): Promise<void> {
    const open = this.get(sessionId);
    await open.cancel().finally(() => this.#release(sessionId));
  }

  /** The protocol asks that deleting what is not there succeed. */
  async delete(sessionId: string): Promise<void> {
    if (this.#open.has(sessionId)) await this.close(sessionId);

    await this.host.deleteSession(sessionId).catch((error: unknown) => {
      if (!isHoldfastError(error, 'session_not_found')) throw error;
    });
  }

  async releaseAll(): Promise<void> {
    await Promise.all([...this.#open.keys()].map((sessionId) => this.#release(sessionId)));
  }

  async #release(sessionId: string): Promise<void> {
    const open = this.#open.get(sessionId);
    this.#open.delete(sessionId);
    await open?.release().finally(() => this.options.onRelease?.(sessionId));
  }

  async #reopen(
    sessionId: string,
    folder: string,
    mcpServers: IAcpSessionRequest['mcpServers'],
  ): Promise<EditorSession> {
    const cwd = await realFolder(folder);
    const known = this.#open.get(sessionId);
    if (known && !known.isClosed()) return known;

    await this.#release(sessionId);
    const stored = await this.#observe(sessionId);
    await assertFolder(stored, cwd);
    return this.#attach({ sessionId, cwd, mcpServers }, stored);
  }

  async #observe(sessionId: string): Promise<ISessionView> {
    const observed = await sessionFromLink(await this.host.openSession(sessionId, { mode: 'observe' }));
    const view = observed.getState();
    await observed.release();
    return view;
  }

  async #attach(request: IAcpSessionRequest, stored?: ISessionView): Promise<EditorSession> {
    const { sessionId, cwd, mcpServers } = request;
    const host = (await this.options.hostFor?.(request)) ?? this.host;
    let open: EditorSession | undefined;

    try {
      const link = await (stored ? host.openSession(sessionId) : host.createSession({ sessionId, cwd }));
      open = await EditorSession.attach(link, this.editor);
      if (open.session.getCwd() === undefined) await open.session.setCwd(cwd);
      await open.collectWarnings(stored?.seq ?? 0);
      this.editor.gone.throwIfAborted();
    } catch (error) {
      await open?.release();
      await this.options.onRelease?.(sessionId);
      throw error;
    }

    if (!this.options.hostFor && mcpServers.length > 0)
      open.warnings.push("This agent does not use the editor's MCP servers.");
    this.#open.set(sessionId, open);
    return open;
  }

  #introduce(open: EditorSession): LoadSessionResponse {
    open.updates.follow();
    // An editor drops what it is told of a session before the response that names it.
    setImmediate(() => open.greet());

    return { modes: modesOf(open.session), configOptions: configOptionsOf(open.session) };
  }
}
