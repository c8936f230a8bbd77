import type { IApp } from '@holdfast/framework';
import {
  createError,
  type IInteractiveSessionStore,
  type ISessionHost,
  type ISessionLink,
} from '@holdfast/interface/session';
import type { IAcpSessionRequest } from '@holdfast/transport-acp';
import { UsageError } from '../program/exit.js';
import type { IAgentFlags } from '../program/flags.js';
import { createCodingApp } from '../setup/coding-app.js';
import { findState } from '../setup/store.js';
import { editorExtensions } from './editor-servers.js';

/** Gives a mistake in the settings a code, without which the editor would not be told what it is. */
function forEditor(error: unknown): never {
  throw error instanceof UsageError ? createError('invalid_argument', error.message, { cause: error }) : error;
}

/** An app for each open session, since one editor process can serve many projects, each with its own settings. */
export class SessionApps {
  readonly #apps = new Map<string, IApp>();

  constructor(
    private readonly store: IInteractiveSessionStore,
    private readonly flags: IAgentFlags,
  ) {}

  /** A host that opens or creates this one session, with the editor's MCP servers. */
  async hostFor({ sessionId, cwd, mcpServers }: IAcpSessionRequest): Promise<ISessionHost> {
    const extensions = editorExtensions(mcpServers);
    const stored = await findState(this.store, sessionId);
    const app = await createCodingApp(this.store, this.flags, { options: { cwd }, stored }).catch(forEditor);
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
