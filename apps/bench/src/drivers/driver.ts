import type { TDurability } from '@holdfast/store-file';
import type { LanguageModelV4 } from 'provider-v4';
import type { ITurn } from '../workload/conversation.js';
import type { Script } from '../workload/script.js';

/** What a driver is started with. */
export interface IDriverOptions {
  /** Where the system keeps its store. */
  folder: string;
  script: Script;
  /** The script as an AI SDK model, for the systems that take one. */
  aiSdkModel: LanguageModelV4;
  contextWindow: number;
  /** For Holdfast only. */
  durability?: TDurability;
}

/** An open session that has one listener. */
export interface IDrivenSession {
  id: string;
  /** Runs one turn. It resolves once the turn has ended and the listener has heard all of it. */
  send(question: string): Promise<void>;
}

/** A running system. The optional members are for those that have a store. */
export interface IDrivenSystem {
  create(): Promise<IDrivenSession>;
  open?(id: string): Promise<IDrivenSession>;
  /** Stores a session and gives its id. All that came before is compacted ahead of each stretch but the first. */
  seed?(stretches: readonly ITurn[][]): Promise<string>;
  /** Gives the preview of every stored session. */
  list?(): Promise<string[]>;
  close(): Promise<void>;
}

/** A driver's module. It imports the system when it is imported, and only what an application would need. */
export interface IDriver {
  start(options: IDriverOptions): Promise<IDrivenSystem>;
}
