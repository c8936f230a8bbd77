import { resolve } from 'node:path';
import { type IExtension, parseArgument } from '@holdfast/interface/session';
import type { IShell, ITool } from '@holdfast/interface/tool';
import { z } from 'zod';
import { createDiffCommand } from './checkpoints/diff-command.js';
import { restoreFiles } from './checkpoints/restore-files.js';
import type { IFileSystem } from './files/file-system.js';
import { createNodeFileSystem, isThisDisk } from './files/node-file-system.js';
import { searchesOf } from './files/real-search.js';
import { besideSandbox } from './sandbox/changeable-links.js';
import { SandboxShell } from './sandbox/sandbox-shell.js';
import { secretsSchema, type TSecretSource } from './secrets/secrets.js';
import { maskingHooks } from './secrets/tool-hooks.js';
import { withMasking } from './shell/masked-shell.js';
import { SessionShell } from './shell/session-shell.js';
import { createAskUserTool } from './tools/ask-user.js';
import { createBashTool } from './tools/bash.js';
import { createEditTool } from './tools/edit.js';
import { createGlobTool } from './tools/glob.js';
import { createGrepTool } from './tools/grep.js';
import { createReadTool } from './tools/read.js';
import { pathSchema, Workspace } from './tools/workspace.js';
import { createWriteTool } from './tools/write.js';

/** What {@link codingTools} works with. */
export interface ICodingToolsOptions {
  /** Runs the commands of `bash`. This machine's shell by default, and `createSandboxShell()` confines them. */
  shell?: IShell;
  /** Serves `read`, `write`, `edit`, `grep` and `glob`. This machine's disk by default. */
  files?: IFileSystem;
  /** Folders that ask before they are touched, as `.holdfast` does. Relative ones start at the working directory. */
  protectedFolders?: readonly string[];
  /** Values to mask in tools' output, beside those of this process's secret variables. */
  secrets?: readonly TSecretSource[];
}

const method = z.function();

/** Checks {@link ICodingToolsOptions}. */
export const codingToolsOptionsSchema = z.strictObject({
  shell: z.object({ run: method }).optional(),
  files: z.object({ realPath: method, stat: method, read: method, write: method }).optional(),
  protectedFolders: z.array(pathSchema).optional(),
  secrets: secretsSchema.optional(),
});

/**
 * The tools `read`, `write`, `edit`, `bash`, `grep`, `glob` and `ask_user`, which work in each session's `cwd`.
 * `/diff` shows what they changed, and a rewind can restore it.
 */
export function codingTools(options: ICodingToolsOptions = {}): IExtension {
  parseArgument(codingToolsOptionsSchema, options, 'options of codingTools');
  const { shell, secrets } = withMasking(options.shell, options.secrets);
  return codingToolsOn(new Workspace(filesOf(options), secrets, options.protectedFolders ?? []), shell);
}

/** The files that tools with these options work on. */
export function filesOf({ files = createNodeFileSystem(), shell }: ICodingToolsOptions): IFileSystem {
  return shell instanceof SandboxShell && isThisDisk(files) ? besideSandbox(files) : files;
}

/** The coding tools, on a workspace that other extensions share. */
export function codingToolsOn(workspace: Workspace, given: IShell): IExtension {
  const { files, snapshots } = workspace;
  const shell = new SessionShell(workspace, given);
  const { search, find } = searchesOf(files, given instanceof SandboxShell);

  const tools: ITool[] = [
    createReadTool(workspace),
    createWriteTool(workspace),
    createEditTool(workspace),
    createBashTool(workspace, shell),
    ...(search ? [createGrepTool(workspace, search)] : []),
    ...(find ? [createGlobTool(workspace, find)] : []),
    createAskUserTool(),
  ];

  return {
    name: 'coding-tools',
    instructions: ({ cwd = '.' }) => `The working directory is ${resolve(cwd)}. Read a file before you change it.`,
    tools,
    commands: [createDiffCommand(workspace)],
    shell,
    hooks: {
      ...maskingHooks(workspace.secrets),
      beforeTurn: ({ turnId, isSteering }, context) =>
        isSteering ? undefined : snapshots?.beforeTurn(turnId, context),
      onClose: (_reason, { sessionId }) => snapshots?.close(sessionId),
      onRewind: (rewind, context) => (rewind.restoreFiles ? restoreFiles(workspace, rewind, context) : undefined),
    },
  };
}
