import type { IClusterSettings } from './options.js';
import { DueWork } from './postgres/due-work.js';
import { Inbox } from './postgres/inbox.js';
import { Listener } from './postgres/listener.js';
import { NotifyBus } from './postgres/notify-bus.js';
import { Placements } from './postgres/placements.js';
import { Requirements } from './postgres/requirements.js';
import { migrateTables } from './postgres/tables.js';
import { connectTemporalClient, type ITemporalClient } from './temporal-client.js';

/** One process's connections to PostgreSQL and Temporal. */
export interface ICluster extends IClusterSettings, ITemporalClient {
  placements: Placements;
  inbox: Inbox;
  dueWork: DueWork;
  requirements: Requirements;
  listener: Listener;
  notifyBus: NotifyBus;
}

/** Connects to PostgreSQL and to Temporal, and rejects at once if either cannot be used. */
export async function connectCluster(settings: IClusterSettings): Promise<ICluster> {
  const { store, report, reportRepeated } = settings;
  const { database } = store;

  await store.ready();
  await migrateTables(database);
  const temporalClient = await connectTemporalClient(settings);

  const listener = new Listener(database, report);
  const notifyBus = new NotifyBus(database, listener, reportRepeated);

  return {
    ...settings,
    placements: new Placements(database),
    inbox: new Inbox(database),
    dueWork: new DueWork(database),
    requirements: new Requirements(database),
    listener,
    notifyBus,
    wake: temporalClient.wake,
    pingTemporal: temporalClient.pingTemporal,

    async close(): Promise<void> {
      await notifyBus.flush();
      await Promise.all([listener.close(), temporalClient.close()]);
    },
  };
}
