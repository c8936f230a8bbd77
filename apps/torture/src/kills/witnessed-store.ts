import type { ICommitWrite, ISessionHeader, ISessionWriter, TSessionOpenOutcome } from '@holdfast/interface/session';
import { NodeSessionStore } from '@holdfast/store-file';
import { during, type TWitness } from './facts.js';

/** The file store, unchanged, but telling a witness what it is doing and what it has acknowledged. */
export class WitnessedStore extends NodeSessionStore {
  constructor(
    folder: string,
    private readonly tell: TWitness,
  ) {
    super(folder);
  }

  override async create(
    header: ISessionHeader,
    writes?: Iterable<ICommitWrite> | AsyncIterable<ICommitWrite>,
  ): Promise<ISessionWriter> {
    const writer = await during(this.tell, 'store: create', () => super.create(header, writes));
    return this.#witnessed(header.sessionId, writer);
  }

  override async open(sessionId: string): Promise<TSessionOpenOutcome> {
    const outcome = await during(this.tell, 'store: open', () => super.open(sessionId));
    return outcome.status === 'valid' ? { ...outcome, writer: this.#witnessed(sessionId, outcome.writer) } : outcome;
  }

  override delete(sessionId: string): Promise<void> {
    return during(this.tell, 'store: delete', () => super.delete(sessionId));
  }

  #witnessed(sessionId: string, writer: ISessionWriter): ISessionWriter {
    const { tell } = this;

    return {
      async append(write): Promise<void> {
        await during(tell, write.blobs?.size ? 'store: append with a blob' : 'store: append', () =>
          writer.append(write),
        );
        tell({ type: 'stored', sessionId, commitId: write.commit.id });
      },
      saveSnapshot: (snapshot) => during(tell, 'store: snapshot', () => writer.saveSnapshot(snapshot)),
      close: () => during(tell, 'store: close', () => writer.close()),
    };
  }
}
