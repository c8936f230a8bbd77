import type { IClusterSettings } from './options.js';
import { Inbox } from './relay/inbox.js';
import { Listener } from './relay/listener.js';
import { Newsroom } from './relay/newsroom.js';
import { Placements } from './relay/placements.js';
import { migrateTables } from './relay/tables.js';
import { connectWaker, type IWaker } from './waker.js';

/** One process's lines to the rest of the cluster. */
export interface ICluster extends IClusterSettings, IWaker {
  placements: Placements;
  inbox: Inbox;
  listener: Listener;
  newsroom: Newsroom;
}

/** Connects to PostgreSQL and to Temporal, and rejects at once if either cannot be used. */
export async function connectCluster(settings: IClusterSettings): Promise<ICluster> {
  const { store, report } = settings;
  const { database } = store;

  await store.ready();
  await migrateTables(database);
  const waker = await connectWaker(settings);

  const listener = new Listener(database, report);
  const newsroom = new Newsroom(database, listener, report);

  return {
    ...settings,
    placements: new Placements(database),
    inbox: new Inbox(database),
    listener,
    newsroom,
    wake: waker.wake,

    async close(): Promise<void> {
      await newsroom.flush();
      await Promise.all([listener.close(), waker.close()]);
    },
  };
}
