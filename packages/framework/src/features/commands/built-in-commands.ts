import type { IExtension } from '@holdfast/interface/session';
import { clear, compact, fork, rewind } from './conversation.js';
import { help } from './help.js';
import { context, usage } from './reports.js';
import { mode, model, rename, thinking } from './settings.js';

/** The commands that every session has. */
export const builtInCommands: IExtension = {
  name: 'commands',
  commands: [help, compact, clear, model, thinking, mode, context, usage, rename, fork, rewind],
};
