import type { TJson } from '../base/json.js';
import type { IInteractiveSession } from '../session/contract/session.js';
import type { ISessionContext } from '../session/extension/context.js';
import type { TDriverId } from '../session/log/messages.js';
import type { ISessionLink } from '../session/ports/link.js';
import type { ICommandInfo, ICommandResult, ICompletion } from './command-info.js';

/** What a command works with. Its `host` and `session` have only the access of whoever issued it. */
export interface ICommandContext<TContext = unknown> extends ISessionContext<TContext> {
  /** A handle that lasts until the command returns. */
  readonly session: IInteractiveSession;
  /** The link behind `session`, to start a turn without waiting for it. */
  readonly link: ISessionLink;
  readonly driverId: TDriverId;
  /** Asks the surface that issued the command to show something, through a `ui_intent` event. */
  show(intent: string, data?: TJson): void;
}

/** A slash command. */
export interface ICommand<TContext = unknown> extends ICommandInfo {
  /** `args` is the rest of the line, trimmed. What it throws goes to whoever issued it. */
  run(args: string, context: ICommandContext<TContext>): string | ICommandResult | Promise<string | ICommandResult>;
  /** The arguments that could follow. Those that do not start with what has been typed are filtered out. */
  complete?(args: string, context: ICommandContext<TContext>): readonly ICompletion[] | Promise<readonly ICompletion[]>;
}
