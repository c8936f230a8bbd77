import type { IApp } from '@holdfast/framework';
import type { TStore } from '../setup/store.js';

/** An app whose health check also fails while its store can read but not write, as SQLite does on a full disk. */
export function withWriteCheck(app: IApp, store: TStore): IApp {
  if (!('checkWritable' in store)) return app;

  return { ...app, getHealth: () => store.checkWritable().then(() => app.getHealth()) };
}
