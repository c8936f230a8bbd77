import { createHash } from 'node:crypto';
import { readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'jsonc-parser';
import { z } from 'zod';
import { homeFolder } from '../setup/folders.js';
import { findExcess } from './json-limits.js';
import { modulePath } from './project.js';
import type { ISettingsValues } from './schema.js';
import type { ISettingsFile } from './settings-file.js';
import { saveFile } from './settings-text.js';

/** A record repeats the rules of a settings file, which has at most 1 MiB. */
const MAX_RECORD_BYTES = 4 * 1024 * 1024;

const recordSchema = z.object({ path: z.string(), digest: z.string(), restrictions: z.array(z.string()) });

/** `changed` means that the file was trusted as it was before. */
export type TTrust = 'trusted' | 'untrusted' | 'changed';

function digestOf(content: string | Buffer): string {
  return createHash('sha256').update(content).digest('hex');
}

function readIfFile(path: string): Buffer | undefined {
  return statSync(path, { throwIfNoEntry: false })?.isFile() ? readFileSync(path) : undefined;
}

function recordPath(settingsPath: string): string {
  return join(homeFolder(), 'trusted', `${digestOf(settingsPath)}.json`);
}

function withSortedKeys(_key: string, value: unknown): unknown {
  if (!z.util.isObject(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([first], [second]) => (first < second ? -1 : 1)));
}

/** The settings that apply only with trust: all but the deny and ask rules. */
export function guardedPart({ $schema: _schema, permissions, ...rest }: ISettingsValues): ISettingsValues {
  return permissions?.allow?.length ? { ...rest, permissions: { allow: permissions.allow } } : rest;
}

function describe({ path, values }: ISettingsFile): z.infer<typeof recordSchema> {
  const { deny = [], ask = [] } = values.permissions ?? {};
  const modules = values.extensions?.map((name) => digestOf(readIfFile(modulePath(path, name)) ?? ''));

  return {
    path,
    digest: digestOf(JSON.stringify([guardedPart(values), modules], withSortedKeys)),
    restrictions: [...deny.map((rule) => `deny ${rule}`), ...ask.map((rule) => `ask ${rule}`)],
  };
}

/** A record that is damaged trusts nothing. */
function readRecord(text: string): z.infer<typeof recordSchema> | undefined {
  if (findExcess(text)) return undefined;

  const record: unknown = parse(text);
  return recordSchema.validate(record) ? record : undefined;
}

/** Trust outlasts new comments, layout and restrictions. A restriction that goes may leave an allow rule wider. */
export function trustOf(file: ISettingsFile): TTrust {
  const path = recordPath(file.path);
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile()) return 'untrusted';

  const then = stats.size <= MAX_RECORD_BYTES ? readRecord(readFileSync(path, 'utf8')) : undefined;
  const now = describe(file);
  const restrictions = new Set(now.restrictions);
  const isSame = then?.digest === now.digest && then.restrictions.every((rule) => restrictions.has(rule));
  return isSame ? 'trusted' : 'changed';
}

/** Trusts a project's file as it is now. */
export function grantTrust(file: ISettingsFile): void {
  saveFile(recordPath(file.path), `${JSON.stringify(describe(file), null, 2)}\n`);
}

/** Takes back any trust in the file at this path. */
export function revokeTrust(settingsPath: string): void {
  rmSync(recordPath(settingsPath), { force: true });
}
