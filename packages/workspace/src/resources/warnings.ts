import { type ISessionContext, type IValueDefinition, isSameJson } from '@holdfast/interface/session';
import { z } from 'zod';
import { digestOf } from '../files/snapshot.js';

const MAX_WARNINGS = 50;

/** Warns of those problems of one kind that the session did not have the last time. */
export async function warnOfNew(kind: string, problems: readonly string[], context: ISessionContext): Promise<void> {
  const warned: IValueDefinition<string[]> = {
    name: `workspace.warned-of-${kind}`,
    schema: z.array(z.string()),
    default: [],
    scope: 'ledger',
  };

  const messages = [...new Set(problems)];
  const excess = messages.splice(MAX_WARNINGS).length;
  if (excess > 0) messages.push(`${excess} more files of ${kind} were not loaded. Mend the others to see them.`);

  const keyOf = (message: string): string => digestOf(message).slice(0, 16);
  const known = context.getValue(warned);
  if (isSameJson(known, messages.map(keyOf))) return;

  const news = messages.filter((message) => !known.includes(keyOf(message)));
  await Promise.all([
    ...news.map((message) => context.warn('file_not_loaded', message)),
    context.setValue(warned, messages.map(keyOf)),
  ]);
}
