import type { IApp } from '@holdfast/framework';
import type { IInteractiveSessionStore, ISessionHost, ISessionLink } from '@holdfast/interface/session';
import type { IAcpSessionRequest } from '@holdfast/transport-acp';
import type { IAgentFlags } from '../program/flags.js';
import { createCodingApp } from '../setup/coding-app.js';
import { findState } from '../setup/stored-state.js';
import { editorExtensions } from './editor-servers.js';

/** An app for each open session, since one editor process can serve many projects, each with its own settings. */
export class SessionApps {
  readonly #apps = new Map<string, IApp>();

  constructor(
    private readonly store: IInteractiveSessionStore,
    private readonly flags: IAgentFlags,
  ) {}

  /** A host that opens or creates this one session, with the editor's MCP servers. */
  async hostFor(request: IAcpSessionRequest): Promise<ISessionHost> {
    const { sessionId, cwd } = request;
    const extensions = editorExtensions(request);
    const stored = await findState(this.store, sessionId);
    const app = await createCodingApp(this.store, this.flags, { options: { cwd }, stored, attended: true });
    this.#apps.set(sessionId, app);

    async function open(): Promise<ISessionLink> {
      const session = await app.session({ sessionId, cwd, extensions });
      return app.openSession(sessionId).finally(() => session.release());
    }
    return { ...app, createSession: open, openSession: open };
  }

  /** Gives up a session's lock and stops its MCP servers. Unfinished work goes on when it is next opened. */
  async release(sessionId: string): Promise<void> {
    const app = this.#apps.get(sessionId);
    this.#apps.delete(sessionId);
    await app?.close();
  }
}
