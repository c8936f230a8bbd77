/**
 * Slash commands.
 * @module command
 */

export type { ICommand, ICommandContext } from './command.js';
export {
  commandInfoSchema,
  type ICommandInfo,
  type ICommandResult,
  type ICompletion,
  parseCommandLine,
} from './command-info.js';
