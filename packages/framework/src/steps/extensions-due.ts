import type { TEntry } from '@holdfast/interface/log';
import { stampEntries } from '@holdfast/interface/log';
import type { IExtension } from '@holdfast/interface/session';
import { fold } from '@holdfast/interface/session';
import { asStored } from '../kernel/journal.js';
import type { TParts } from '../kernel/session-runtime.js';
import { hookError, type Toolkit } from '../kernel/toolkit.js';

/** How often the extensions may be asked before they have nothing more to store. */
const MAX_ROUNDS = 100;

/** A turn with no origin would have no limits to draw on, and would run with the app's `context` for its sender's. */
function checked(entry: TEntry): TEntry {
  if (entry.type === 'turn_queued' && !entry.origin)
    throw new Error(
      'a turn that it queues needs the origin of the message that set it off. Give one, or use context.submit in a hook.',
    );
  return asStored(entry);
}

/** Stores what extensions' `due` functions ask for. One that fails is reported, and left out until the next setup. */
export class ExtensionsDue {
  readonly #failedIn = new WeakMap<IExtension, Toolkit>();

  constructor(private readonly runtime: TParts<'journal' | 'setup' | 'senders' | 'report'>) {}

  /** Asks until nothing more is due, and only then stores anything, so that one which never rests has no effect. */
  stage(now: number): void {
    const { journal, setup, senders, report } = this.runtime;
    const asked = setup.toolkit.deciders.filter((each) => each.due && this.#failedIn.get(each) !== setup.toolkit);
    const due: TEntry[] = [];
    let state = journal.head;

    for (let round = 1, seq = -1; seq !== state.seq; round++) {
      seq = state.seq;

      for (const extension of asked) {
        try {
          const drafts = extension.due?.(state, now, (origin) => !senders.isLost(origin)) ?? [];
          if (drafts.length === 0) continue;
          if (round > MAX_ROUNDS) throw new Error('its entries never stop being due.');

          const entries = stampEntries(drafts, state.seq, now).map(checked);
          state = fold(state, entries);
          due.push(...entries);
        } catch (cause) {
          this.#failedIn.set(extension, setup.toolkit);
          report(hookError(extension.name, 'due', cause));
          this.stage(now);
          return;
        }
      }
    }
    journal.stage(due);
  }
}
