import { isUnfinishedFork, listAll } from '@holdfast/interface/host';
import { previewOf, titleOf } from '@holdfast/interface/log';
import type { ISessionListing, TSessionStatus } from '@holdfast/interface/session';
import { EXIT, type TExitCode } from '../program/exit.js';
import type { IOutputFlags, IStoreFlags } from '../program/flags.js';
import { openExistingStore, storeName } from '../setup/store.js';
import { note, printJson } from '../terminal/output.js';
import { printTable } from './table.js';

const HEADINGS = ['ID', 'STATUS', 'CHANGED (UTC)', 'FOLDER', 'ABOUT'];
const PROBLEMS = { corrupt: '[damaged]', unsupported: '[newer format]', locked: '[key does not fit]' };

type TListFlags = IStoreFlags & IOutputFlags & { status?: TSessionStatus };

function toRow(listing: ISessionListing): string[] {
  const { sessionId, status = '-', updatedAt, cwd = '', name, preview, problem, wakeAt } = listing;
  const time = new Date(updatedAt).toISOString().slice(0, 16).replace('T', ' ');
  const isKnown = !problem || name !== undefined || preview !== undefined;
  const about = [
    problem && PROBLEMS[problem],
    wakeAt !== null && '[unfinished]',
    isKnown && previewOf(titleOf(listing), 60),
  ];
  return [sessionId, status, time, cwd, about.filter(Boolean).join(' ')];
}

/** `holdfast sessions list`. */
export async function listSessions(flags: TListFlags): Promise<TExitCode> {
  await using store = await openExistingStore(flags);
  const stored = await listAll((query) => store.list(query), { status: flags.status });
  const listings = stored.filter((listing) => !isUnfinishedFork(listing));

  if (flags.output === 'json') printJson(listings);
  else if (flags.output === 'jsonl') listings.forEach(printJson);
  else if (listings.length > 0) printTable(HEADINGS, listings.map(toRow));
  else if (flags.status) note(`There are no ${flags.status} sessions in ${storeName(flags)}.`);
  else note(`There are no sessions in ${storeName(flags)}. Start one with "holdfast".`);

  return EXIT.success;
}
