import type { ISessionBinding, ISessionHost } from '@holdfast/interface/session';
import type { IRemoteHost } from '@holdfast/transport';
import type { ITypedLines } from '../setup/typed-lines.js';
import type { TListFiles } from './editor/completer.js';

/** What a terminal chat runs on. The host can be in this process or anywhere else. */
export interface ITerminalChatOptions {
  host: ISessionHost;
  binding: ISessionBinding;
  /** Given when the host is in another process. */
  remote?: { url: string } & Pick<IRemoteHost, 'getConnectionState' | 'onConnectionChange'>;
  /** Said once, under the banner. */
  greeting?: string;
  history?: ITypedLines;
  /** Without it, paths are not completed. */
  listFiles?: TListFiles;
}
