// The names that a block of code in the manual may use without declaring them.
import type { IApp } from '@holdfast/framework';
import type { IModel } from '@holdfast/interface/model';
import type { IInteractiveSession, IInteractiveSessionStore, ISessionHost } from '@holdfast/interface/session';
import type { ITool } from '@holdfast/interface/tool';

declare global {
  const app: IApp;
  const host: ISessionHost;
  const session: IInteractiveSession;
  const model: IModel;
  const store: IInteractiveSessionStore;
  const tools: ITool[];
  const url: string;
  const token: string;
}
