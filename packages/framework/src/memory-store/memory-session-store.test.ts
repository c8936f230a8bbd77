import { toJson } from '@holdfast/interface/session';
import { storeConformanceCases } from '@holdfast/interface/session/testing';
import { describe, expect, it } from 'vitest';
import { MemorySessionStore } from './memory-session-store.js';

describe('MemorySessionStore', () => {
  for (const { name, run } of storeConformanceCases(() => new MemorySessionStore())) it(name, run);
});

/** A store whose writers have some members replaced. */
function withWriters(replace) {
  const wrap = (writer) => ({ ...writer, ...replace(writer) });

  return class extends MemorySessionStore {
    override create = async (header, writes) => wrap(await super.create(header, writes));
    override async open(sessionId) {
      const outcome = await super.open(sessionId);
      return outcome.status === 'valid' ? { ...outcome, writer: wrap(outcome.writer) } : outcome;
    }
  };
}

const BROKEN_STORES = {
  'has one writer at a time': class extends MemorySessionStore {
    override open = async (sessionId) => ({ ...(await this.load(sessionId)), writer: { close: async () => {} } });
  },

  'creates all or nothing': class extends MemorySessionStore {
    override async create(header, writes = []) {
      const writer = await super.create(header);
      for await (const write of writes) await writer.append(write);
      return writer;
    }
  },

  'finds the last commit with a key, in its own session only': class extends MemorySessionStore {
    override async findCommit(sessionId, key) {
      for await (const commit of this.readCommits(sessionId)) {
        if (commit.keys?.some((candidate) => candidate.key === key)) return commit;
      }
    }
  },

  'reads the commits that start within a range': class extends MemorySessionStore {
    override readCommits = (sessionId, range) =>
      super.readCommits(sessionId, { ...range, to: range?.to && range.to - 1 });
  },

  'gives a blob only to a session that refers to it': class extends MemorySessionStore {
    override async getBlob(_sessionId, hash) {
      const { sessions } = await this.list();
      return (await Promise.all(sessions.map(({ sessionId }) => super.getBlob(sessionId, hash)))).find(Boolean);
    }
  },

  'lists due work as soon as its commit is stored': withWriters((writer) => ({
    append: (write) => writer.append({ ...write, commit: { ...write.commit, summary: undefined } }),
  })),

  'keeps any string as it is, wherever it stands': withWriters((writer) => ({
    append: ({ commit, blobs }) => {
      const mend = (_key, value) => (typeof value === 'string' ? value.toWellFormed() : value);
      return writer.append({ commit: JSON.parse(JSON.stringify(commit, mend)), blobs });
    },
  })),

  'gives the latest snapshot and only the commits after it': class extends MemorySessionStore {
    override async load(sessionId) {
      const outcome = await super.load(sessionId);
      return { ...outcome, record: { ...outcome.record, commits: this.readCommits(sessionId) } };
    }
  },

  'pages through every session once, the last changed first': class extends MemorySessionStore {
    override list = (query) => super.list(toJson({ ...query, cursor: undefined }));
  },
};

describe('the store conformance suite', () => {
  it.each(Object.entries(BROKEN_STORES))('fails a store that breaks "%s"', async (name, BrokenStore) => {
    const check = storeConformanceCases(() => new BrokenStore()).find((candidate) => candidate.name === name);

    await expect(check.run()).rejects.toThrow(/^Expected /);
  });
});
