import type { IRestoredSession, ISessionSetup, TEntry } from '@holdfast/interface/log';

/**
 * Lets the sessions of an app hold one copy of their instructions and their descriptions of tools and commands, which
 * are most of an idle session's memory. It remembers only the latest value of each field, so it never grows.
 */
export class SetupPool {
  readonly #latest = new Map<string, { json: string; value: unknown }>();

  /** An equal entry, which shares what it can. */
  shareEntry(entry: TEntry): TEntry {
    return entry.type === 'setup_change' ? { ...entry, setup: this.#share(entry.setup) } : entry;
  }

  /** An equal session, which shares what it can. */
  shareSession<TRestored extends IRestoredSession>(restored: TRestored): TRestored {
    const { state } = restored;
    return { ...restored, state: { ...state, ledger: { ...state.ledger, setup: this.#share(state.ledger.setup) } } };
  }

  #share<TSetup extends Partial<ISessionSetup>>(setup: TSetup): TSetup {
    const fields = Object.entries(setup).map(([field, value]) => [field, this.#shareField(field, value)]);
    return Object.fromEntries(fields);
  }

  /** Compared as text, because the order of keys matters to providers' prompt caches. */
  #shareField(field: string, value: unknown): unknown {
    const json = JSON.stringify(value);
    const latest = this.#latest.get(field);
    if (latest?.json === json) return latest.value;

    this.#latest.set(field, { json, value });
    return value;
  }
}
