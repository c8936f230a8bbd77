import type { IInteractiveSessionStore, ISessionWriter, TSessionOpenOutcome } from '@holdfast/interface/session';
import { during, type TWitness } from './facts.js';

function witnessedWriter(writer: ISessionWriter, sessionId: string, tell: TWitness): ISessionWriter {
  const rewrite = writer.rewrite?.bind(writer);

  return {
    rewrite: rewrite && ((header, writes) => during(tell, 'store: rewrite', () => rewrite(header, writes))),
    async append(write): Promise<void> {
      await during(tell, write.blobs?.size ? 'store: append with a blob' : 'store: append', () => writer.append(write));
      tell({ type: 'stored', sessionId, commitId: write.commit.id });
    },
    saveSnapshot: (snapshot) => during(tell, 'store: snapshot', () => writer.saveSnapshot(snapshot)),
    close: () => during(tell, 'store: close', () => writer.close()),
  };
}

/** The same store, telling a witness what it is doing and what it has acknowledged. */
export function witnessedStore(store: IInteractiveSessionStore, tell: TWitness): IInteractiveSessionStore {
  return {
    async create(header, writes): Promise<ISessionWriter> {
      const writer = await during(tell, 'store: create', () => store.create(header, writes));
      return witnessedWriter(writer, header.sessionId, tell);
    },

    async open(sessionId): Promise<TSessionOpenOutcome> {
      const outcome = await during(tell, 'store: open', () => store.open(sessionId));
      if (outcome.status === 'locked') tell({ type: 'locked', sessionId });
      if (outcome.status !== 'valid') return outcome;

      return { ...outcome, writer: witnessedWriter(outcome.writer, sessionId, tell) };
    },

    delete: (sessionId) => during(tell, 'store: delete', () => store.delete(sessionId)),
    load: (sessionId) => store.load(sessionId),
    list: (query) => store.list(query),
    readCommits: (sessionId, range) => store.readCommits(sessionId, range),
    findCommit: (sessionId, key) => store.findCommit(sessionId, key),
    getBlob: (sessionId, hash) => store.getBlob(sessionId, hash),
    readLeftovers: store.readLeftovers?.bind(store),
  };
}
