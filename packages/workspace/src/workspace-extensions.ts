import { type IExtension, parseArgument } from '@holdfast/interface/session';
import { z } from 'zod';
import { codingTools, type ICodingToolsOptions } from './coding-tools.js';
import { pathSchema } from './tools/workspace.js';

/** What {@link workspace} works with. */
export interface IWorkspaceOptions extends ICodingToolsOptions {
  /** The user's Holdfast folder, such as `~/.holdfast`. It is protected. */
  home: string;
}

/** All of this package's extensions. */
export function workspace(options: IWorkspaceOptions): IExtension[] {
  const { home } = parseArgument(z.object({ home: pathSchema }), options, 'options of workspace');
  const { shell, files, protectedFolders = [] } = options;

  return [codingTools({ shell, files, protectedFolders: [home, ...protectedFolders] })];
}
