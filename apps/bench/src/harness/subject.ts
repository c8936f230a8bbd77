import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { IJob, ISample, TTask, TTaskOf } from '../probes/job.js';
import type { TSystem } from '../systems.js';
import { digestOf, requestAfter, TURNS_PER_COMPACTION } from '../workload/conversation.js';
import { copyDurably, filesIn, withScratch } from './folders.js';
import { CORE_PACKAGES, type IInstall, installedSizeOfHoldfast, installPeer } from './install.js';
import { builtFile, cacheFolder, inCheckout } from './places.js';
import { runWorker } from './processes.js';

/** What a fixture holds. */
export type TFixture = Omit<TTaskOf<'seed'>, 'probe'>;

/** How a run goes. */
export interface IRunSettings {
  /** Takes one sample of each figure, and keeps fixtures that an earlier build made. */
  isQuick: boolean;
  capSeconds: number;
  tell(message: string): void;
}

/** A system that is installed and can be measured. */
export class Subject {
  private constructor(
    readonly system: TSystem,
    private readonly settings: IRunSettings,
    private readonly install?: IInstall,
  ) {}

  /** Installs the system if it is a peer. */
  static async prepare(system: TSystem, settings: IRunSettings): Promise<Subject> {
    return new Subject(system, settings, system.kind === 'peer' ? await installPeer(system, settings.tell) : undefined);
  }

  /** Takes a sample on an empty store. */
  run(task: TTask): Promise<ISample> {
    return withScratch((folder) => runWorker(this.#jobIn(folder), task));
  }

  /** Takes a sample on a fixture that the task only reads. */
  async runOn(fixture: TFixture, task: TTask): Promise<ISample> {
    return runWorker(this.#jobIn(await this.#folderOf(fixture)), task);
  }

  /** Takes a sample on a copy of a fixture. */
  async runOnCopyOf(fixture: TFixture, task: TTask): Promise<ISample> {
    const original = await this.#folderOf(fixture);

    return withScratch(async (folder) => {
      await copyDurably(original, folder);
      return runWorker(this.#jobIn(folder), task);
    });
  }

  /** The bytes in `node_modules` after installing only this system. */
  async installedSize(): Promise<number> {
    return this.install?.bytes ?? installedSizeOfHoldfast();
  }

  #jobIn(folder: string): IJob {
    const { system, install } = this;
    const { capSeconds } = this.settings;

    if (system.kind === 'holdfast')
      return { driver: builtFile(system.driver), durability: system.durability, folder, capSeconds };
    return { driver: join(install?.folder ?? '', 'drivers', `${system.id}.mjs`), folder, capSeconds };
  }

  /** Changes when the code that writes this system's fixtures does, or the conversation. */
  async #stamp(): Promise<string> {
    const { system } = this;
    const sources =
      system.kind === 'peer' ? ['apps/bench/peers'] : CORE_PACKAGES.map((name) => `packages/${name}/dist`);
    const files = await Promise.all(sources.map((source) => filesIn(inCheckout(source))));

    const hash = createHash('sha256').update(digestOf(requestAfter(TURNS_PER_COMPACTION, true)));
    if (system.kind === 'peer') hash.update(system.packages.join());
    for (const file of files.flat().filter((name) => /\.m?js$/.test(name))) hash.update(await readFile(file));
    return hash.digest('hex');
  }

  /** Gives the cached fixture, after making it if need be. All the forms of Holdfast share theirs. */
  async #folderOf(fixture: TFixture): Promise<string> {
    const owner = this.system.kind === 'peer' ? this.system.id : 'holdfast';
    const name = `${owner}-${fixture.sessions}x${fixture.turns}${fixture.isCompacted ? '-compacted' : ''}`;
    const folder = cacheFolder('fixtures', name);

    const stampFile = join(folder, 'stamp');
    const stamp = await this.#stamp();
    if (existsSync(stampFile) && (this.settings.isQuick || (await readFile(stampFile, 'utf8')) === stamp))
      return folder;

    this.settings.tell(`Making the fixture ${name}`);
    await withScratch(async (scratch) => {
      const job = this.#jobIn(scratch);
      const quickest =
        owner === 'holdfast' ? { driver: builtFile('holdfast-driver'), durability: 'process' as const } : {};
      await runWorker({ ...job, ...quickest }, { probe: 'seed', ...fixture });
      await writeFile(join(scratch, 'stamp'), stamp);

      await rm(folder, { recursive: true, force: true });
      await mkdir(dirname(folder), { recursive: true });
      await rename(scratch, folder);
    });
    return folder;
  }
}
