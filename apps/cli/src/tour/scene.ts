import { join } from 'node:path';
import type { IApp } from '@holdfast/framework';
import { z } from 'zod';
import { DEMO_MODEL_ID } from '../models/demo-model.js';
import { createCodingApp } from '../setup/coding-app.js';
import { openStore } from '../setup/store.js';

/** The tour's session. */
export const SESSION_ID = 'tour';

/** The file that gains a line each time the tour's command runs. */
export const LEDGER = 'refunds.txt';

/** What the child submits: a turn that needs approval, and one that waits behind it. */
export const INPUTS = [`run echo "refunded order 1009" >> ${LEDGER}`, `read ${LEDGER}`];

/** What the child tells its parent once the approval is open. */
export const childReportSchema = z.object({ turnIds: z.array(z.string()), promptId: z.string() });

/** What the child tells its parent once the approval is open. */
export interface IChildReport extends z.infer<typeof childReportSchema> {}

/** The app that both processes make, with its store in the tour's folder. */
export async function createTourApp(folder: string): Promise<IApp> {
  const flags = { model: DEMO_MODEL_ID, store: join(folder, 'store') };
  return createCodingApp(await openStore(flags), flags);
}
