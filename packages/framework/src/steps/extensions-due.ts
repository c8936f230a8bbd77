import type { IExtension } from '@holdfast/interface/session';
import type { TParts } from '../kernel/session-runtime.js';
import { hookError, type Toolkit } from '../kernel/toolkit.js';

/** How often in a row one extension may find something due, with no pause in between. */
const MAX_DECISIONS = 1000;

/** Stores what extensions' `due` functions ask for. One that fails is reported, and left out until the next setup. */
export class ExtensionsDue {
  readonly #failedIn = new WeakMap<IExtension, Toolkit>();

  constructor(private readonly runtime: TParts<'journal' | 'setup' | 'senders' | 'report'>) {}

  /** `round` counts how often the turn loop has asked without coming to rest. */
  stage(now: number, round: number): void {
    const { journal, setup, senders, report } = this.runtime;

    for (const extension of setup.toolkit.extensions) {
      if (!extension.due || this.#failedIn.get(extension) === setup.toolkit) continue;

      try {
        const entries = extension.due(journal.head, now, (origin) => !senders.isLost(origin));
        if (entries.length > 0 && round > MAX_DECISIONS) throw new Error('its entries never stop being due.');
        journal.stage(entries);
      } catch (cause) {
        this.#failedIn.set(extension, setup.toolkit);
        report(hookError(extension.name, 'due', cause));
      }
    }
  }
}
