import { resolve } from 'node:path';
import { type IExtension, parseArgument } from '@holdfast/interface/session';
import { codingToolsOn, codingToolsOptionsSchema, filesOf, type ICodingToolsOptions } from './coding-tools.js';
import { createNodeFileSystem } from './files/node-file-system.js';
import { memory } from './memory/memory.js';
import { Notebook } from './memory/notebook.js';
import { mentions } from './resources/mentions.js';
import { projectFiles } from './resources/project-files.js';
import { withMasking } from './shell/masked-shell.js';
import { pathSchema, Workspace } from './tools/workspace.js';

/** What {@link workspace} works with. */
export interface IWorkspaceOptions extends ICodingToolsOptions {
  /** The path of the user's Holdfast folder, with their instructions, skills, templates and notes. It is protected. */
  home: string;
}

const optionsSchema = codingToolsOptionsSchema.extend({ home: pathSchema });

/** All of this package's extensions, which are named `coding-tools`, `project-files`, `mentions` and `memory`. */
export function workspace(options: IWorkspaceOptions): IExtension[] {
  parseArgument(optionsSchema, options, 'options of workspace');

  const home = { path: resolve(options.home), disk: createNodeFileSystem() };
  const { protectedFolders = [] } = options;
  const files = filesOf(options);
  const { shell, secrets } = withMasking(options.shell, options.secrets);
  const shared = new Workspace(files, secrets, [home.path, ...protectedFolders]);

  return [
    codingToolsOn(shared, shell),
    projectFiles(home, shared),
    mentions(shared),
    memory(new Notebook(home, files, secrets)),
  ];
}
