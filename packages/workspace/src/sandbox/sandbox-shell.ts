import { existsSync } from 'node:fs';
import { mkdtemp, realpath, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgument } from '@holdfast/interface/session';
import type { IPolicy, IShell, IShellRequest, IShellResult } from '@holdfast/interface/tool';
import { z } from 'zod';
import type { ITreeEntry } from '../checkpoints/tree.js';
import { createNodeFileSystem } from '../files/node-file-system.js';
import { listImportedFiles } from '../judging/imported-files.js';
import { createLocator } from '../judging/locations.js';
import { findPathRules } from '../judging/path-rules.js';
import type { Secrets, TSecretSource } from '../secrets/secrets.js';
import { type INodeShellOptions, type NodeShell, nodeShellWith, shellOptionsSchema } from '../shell/node-shell.js';
import { findBubblewrap, ISOLATION, trustedPath } from './bubblewrap.js';
import { besideSandbox } from './changeable-links.js';
import { sandboxEnvironment } from './environment.js';
import { GuardFinder } from './guard-finder.js';
import { addGuard, type IGuards, resolveGuards } from './guards.js';
import { findLayout, type ILayout, placesNamedBy } from './layout.js';
import { type IMountPlan, mountArguments, planMounts } from './mounts.js';
import { withPackageCaches } from './package-caches.js';
import { Aftermath } from './set-aside.js';
import { StartGate } from './start-gate.js';
import { systemMountArguments } from './system-mounts.js';
import { BUILD_FOLDERS, findUnrestorable } from './unrestorable.js';

/** How {@link createSandboxShell} runs commands. */
export interface ISandboxOptions extends INodeShellOptions {
  /** Whether every command has the network, and with it this machine's own ports. */
  network?: boolean;
  /** More files and folders to show, read-only, such as `~/.rustup`. */
  readable?: readonly string[];
  /** More of what git ignores that commands may change, though no rewind restores it. Patterns as in `.gitignore`. */
  buildFolders?: readonly string[];
}

/** How far one command is confined. */
export interface IConfinement {
  isWritable: boolean;
  hasNetwork?: boolean;
  /** Protected beside `.holdfast` and `.git`. */
  protectedFolders?: readonly string[];
  /** The snapshot that a rewind would restore from. What it lacks is read-only. */
  snapshot?: ITreeEntry;
}

const MAX_FINDERS = 50;
const DEFAULT_PATH = '/usr/bin:/bin';
const NO_RULES: IPolicy = { mode: 'default', allow: [], ask: [], deny: [] };

const pathsSchema = z.array(z.string().regex(/^[^\0\n]+$/, 'must be a path')).default([]);

const optionsSchema = shellOptionsSchema.extend({
  env: z
    .record(
      z.string().regex(/^[^\0=]+$/),
      z
        .string()
        .regex(/^[^\0]*$/)
        .optional(),
    )
    .optional(),
  network: z.boolean().default(false),
  readable: pathsSchema,
  buildFolders: pathsSchema,
});

/** What this process inherited without close-on-exec would reach the command through Node and bubblewrap alike. */
const CLOSE_INHERITED = 'cd /proc/self/fd && for fd in *; do ((fd < 3)) || exec {fd}>&-; done && cd /';

const quote = (text: string): string => `'${text.replaceAll("'", "'\\''")}'`;

/** The shell that {@link createSandboxShell} makes. */
export class SandboxShell implements IShell {
  readonly #files = besideSandbox(createNodeFileSystem());
  readonly #finders = new Map<string, GuardFinder>();
  #program: string | undefined;

  constructor(
    private readonly settings: z.infer<typeof optionsSchema>,
    private readonly host: NodeShell,
  ) {}

  get secrets(): Secrets {
    return this.host.secrets;
  }

  /** The same shell, which masks these values too. */
  withSecrets(more: readonly TSecretSource[]): SandboxShell {
    return new SandboxShell(this.settings, this.host.withSecrets(more));
  }

  readonly run = (request: IShellRequest): Promise<IShellResult> => this.runConfined(request, { isWritable: true });

  /** Throws unless the sandbox works. Gives the shell for a command that a person has let out of it. */
  async outside(cwd = '.'): Promise<IShell> {
    this.#program ??= await findBubblewrap(await this.#files.realPath(cwd));
    return this.host;
  }

  /** Runs a command in the sandbox, and then sets aside the protected files that it has made. */
  async runConfined(request: IShellRequest, confinement: IConfinement): Promise<IShellResult> {
    const { isWritable, snapshot } = confinement;
    const hasNetwork = this.settings.network || confinement.hasNetwork === true;
    const env = sandboxEnvironment(this.settings.env ?? {}, hasNetwork, this.secrets.masker());

    const layout = await findLayout(this.#files, request.cwd ?? '.', env.PATH ?? DEFAULT_PATH, this.settings.readable);
    const program = this.#program ?? (await findBubblewrap(layout.cwd));
    this.#program = program;

    const findGuards = await this.#prepareSearch(layout, request, confinement);
    const guards = await findGuards();
    const unrestorable = snapshot ? findUnrestorable(snapshot, [...BUILD_FOLDERS, ...this.settings.buildFolders]) : [];
    for (const path of unrestorable) addGuard(guards.paths, path, 'readOnly');

    const links = [...guards.links].flatMap(([path, { isGuarded }]) => (isGuarded ? path : []));
    const plan = { ...layout, isWritable, guards: guards.paths, indexes: guards.indexes, links };
    const options = [
      ...(hasNetwork ? ['--share-net'] : []),
      ...Object.entries({ ...env, PATH: layout.path }).flatMap((pair) => ['--setenv', ...pair]),
    ];
    const result = await withPackageCaches(unrestorable, (caches) =>
      this.#launch(program, options, { ...plan, caches }, request),
    );

    const notes = isWritable ? await new Aftermath(layout.cwd, guards).settle(findGuards) : [];
    return notes.length === 0 ? result : this.#tell(notes, result, request);
  }

  /** The arguments go through a file, since any user can read a process's. */
  async #launch(program: string, options: string[], plan: IMountPlan, request: IShellRequest): Promise<IShellResult> {
    const scratch = await mkdtemp(join(await realpath(tmpdir()), 'holdfast-sandbox-'));

    try {
      const mounts = planMounts(plan, scratch);
      const args = [
        ...ISOLATION,
        ...options,
        ...systemMountArguments(),
        ...mountArguments(mounts),
        '--chdir',
        plan.cwd,
      ];
      const argsFile = join(scratch, 'arguments');
      await writeFile(argsFile, args.map((arg) => `${arg}\0`).join(''));

      const gate = new StartGate(scratch, mounts);
      const shell = `/bin/sh -c 'bash --norc -c "$1" bash; exit $?' sh ${quote(request.command)}`;
      const files = `9<${quote(argsFile)} 8<>${quote(gate.pipe)} 7>${quote(gate.infoFile)}`;
      const start = `exec ${quote(program)} --args 9 --block-fd 8 --info-fd 7 ${shell} ${files}`;
      const command = `${CLOSE_INHERITED} && mkfifo ${quote(gate.pipe)} && ${start}`;

      return await gate.around(request.signal, (signal) =>
        this.host.runWith(
          { PATH: trustedPath(plan.cwd) },
          { ...request, command, signal, cwd: '/', onLeftover: undefined },
        ),
      );
    } finally {
      await rm(scratch, { recursive: true, force: true });
    }
  }

  /** Gives a function that finds what must be guarded at that moment. */
  async #prepareSearch(
    layout: ILayout,
    { cwd, session }: IShellRequest,
    confinement: IConfinement,
  ): Promise<() => Promise<IGuards>> {
    const locator = await createLocator(this.#files, cwd, ['~/.holdfast', ...(confinement.protectedFolders ?? [])]);
    const paths = await findPathRules(session?.getPolicy() ?? NO_RULES, locator, '.');
    const gitFolder = (await locator.locate('.git')).path;
    const protectedFolders = locator.protectedFolders.filter((folder) => folder !== gitFolder);
    const rules = { paths, protectedFolders, imported: session ? listImportedFiles(session) : [] };

    return async () => {
      const walks = await Promise.all(layout.searched.map((folder) => this.#finderFor(folder).find(rules)));
      const guards = await resolveGuards(this.#files, walks, layout.visible);

      for (const path of [...rules.protectedFolders, ...placesNamedBy(paths.reading, layout)]) {
        if (existsSync(path)) addGuard(guards.paths, path, 'hidden');
      }
      return guards;
    };
  }

  #finderFor(folder: string): GuardFinder {
    const finder = this.#finders.get(folder) ?? new GuardFinder(folder);
    this.#finders.delete(folder);
    this.#finders.set(folder, finder);

    for (const unused of [...this.#finders.keys()].slice(0, -MAX_FINDERS)) this.#finders.delete(unused);
    return finder;
  }

  /** The model reads the notes in the output, and the person gets a warning. */
  async #tell(notes: string[], result: IShellResult, { session, onOutput }: IShellRequest): Promise<IShellResult> {
    const masked = notes.map((note) => this.secrets.masker().mask(note));
    const text = `\n${masked.map((note) => `[${note}]\n`).join('')}`;

    onOutput?.(text);
    await session?.warn('sandbox_set_aside', masked.join(' '));
    return { ...result, output: result.output + text };
  }
}

/**
 * This machine's bash, confined by bubblewrap to the working folder. With the coding tools, its commands need no
 * approval. If the sandbox cannot start, nothing runs.
 */
export function createSandboxShell(options: ISandboxOptions = {}): IShell {
  const settings = parseArgument(optionsSchema, options, 'sandbox options');
  return new SandboxShell(settings, nodeShellWith(settings));
}

/** Gives a folder's real path if a sandbox can start there. Otherwise it throws an error that says what to install or to change. */
export async function checkSandbox(cwd = '.'): Promise<string> {
  const layout = await findLayout(besideSandbox(createNodeFileSystem()), cwd, process.env.PATH ?? DEFAULT_PATH, []);
  await findBubblewrap(layout.cwd);
  return layout.cwd;
}
