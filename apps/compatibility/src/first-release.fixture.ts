// Release 0.1.0 itself, built from this repository's history, and what it must make of today's sessions.
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { createApp } from '@holdfast/framework';
import { exportSession } from '@holdfast/mobility';
import { build } from 'esbuild';
import { expect } from 'vitest';
import { castOf, obey } from './cast.fixture.mjs';
import { collect } from './facts.fixture.mjs';

const COMMIT = '38217a8';
const PACKAGES = ['interface', 'framework', 'mobility', 'store-file', 'store-postgres'];
const REPOSITORY = fileURLToPath(new URL('../../..', import.meta.url));
const UNSUPPORTED = { code: 'session_unsupported' };

const ENTRY = `
  export { createApp } from '@holdfast/framework';
  export { createScriptedModel } from '@holdfast/interface/session/testing';
  export { exportSession, importSession } from '@holdfast/mobility';
  export { NodeSessionStore } from '@holdfast/store-file';
  export { PostgresSessionStore } from '@holdfast/store-postgres';`;

/** A shallow clone, or a copy with no history, lacks the release's sources. */
export const hasFirstRelease =
  spawnSync('git', ['cat-file', '-e', `${COMMIT}^{commit}`], { cwd: REPOSITORY }).status === 0;

function checkOut(folder) {
  const archive = join(folder, 'sources.tar');
  const paths = PACKAGES.map((name) => `packages/${name}`);
  execFileSync('git', ['archive', '--output', archive, COMMIT, ...paths], { cwd: REPOSITORY });
  execFileSync('tar', ['-xf', archive, '-C', folder]);

  const scope = join(folder, 'node_modules', '@holdfast');
  mkdirSync(scope, { recursive: true });
  for (const name of PACKAGES) symlinkSync(join(folder, 'packages', name), join(scope, name));
}

/** Builds and loads the release. Only its third-party libraries are today's. */
export async function loadFirstRelease() {
  const folder = mkdtempSync(join(tmpdir(), 'holdfast-0.1.0-'));
  const outfile = join(folder, 'release.cjs');
  const locks = createRequire(join(REPOSITORY, 'packages/store-file/package.json')).resolve('fs-native-extensions');

  try {
    checkOut(folder);
    await build({
      stdin: { contents: ENTRY, resolveDir: folder },
      outfile,
      bundle: true,
      platform: 'node',
      tsconfigRaw: {},
      conditions: ['@holdfast/source'],
      nodePaths: PACKAGES.map((name) => join(REPOSITORY, 'packages', name, 'node_modules')),
      alias: { 'fs-native-extensions': locks },
      external: [locks, 'pg-native'],
    });
    return createRequire(import.meta.url)(outfile);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Goes on with the release's `peer` and `tour`, and starts `new`. Each gets an outcome that the release cannot parse. */
export async function writeToday(store) {
  const script = (request) => (JSON.stringify(request.messages.at(-1)).includes('Say nothing') ? '' : obey(request));
  await using app = createApp({ ...castOf({ script }), store });

  for (const sessionId of ['peer', 'tour', 'new']) {
    const session = await app.session({ sessionId });
    for (const { promptId } of session.getOpenPrompts()) await session.resolvePermission(promptId, 'allow');

    const attachments = [{ mediaType: 'application/json', data: Buffer.from('{"total":12}') }];
    expect((await session.send('Say nothing', { attachments })).stopReason).toBe('empty_reply');
  }
}

export async function bundleOf(store, sessionId) {
  return (await collect(exportSession(store, sessionId))).join('');
}

/** Has the release try all that reads or rewrites a session. `store` is the release's. */
export async function expectRefusals(release, store, sessionId, bundle) {
  await using app = release.createApp({ store, model: release.createScriptedModel([]) });

  await expect(app.session({ sessionId })).rejects.toMatchObject(UNSUPPORTED);
  await expect(app.session({ sessionId, mode: 'observe' })).rejects.toMatchObject(UNSUPPORTED);
  await expect(store.verify(sessionId)).rejects.toMatchObject(UNSUPPORTED);
  await expect(store.repair(sessionId)).rejects.toMatchObject(UNSUPPORTED);
  await expect(collect(release.exportSession(store, sessionId))).rejects.toMatchObject(UNSUPPORTED);
  await expect(release.importSession(store, () => [bundle])).rejects.toMatchObject(UNSUPPORTED);
}

/** Shows that the release works, and that it has no quarrel with the store as a whole. */
export async function expectToGoOn(release, store, sessionId) {
  await using app = release.createApp({ store, model: release.createScriptedModel(['Still here']) });

  expect((await (await app.session({ sessionId })).send('Hello')).response).toBe('Still here');
  expect((await store.verify(sessionId)).problems).toEqual([]);
}

/** Has the release fail a turn of a session whose status this version has already worked out. */
export async function expectStatusToFollow(release, store, today) {
  const idsWith = async (status) => (await today.list({ status })).sessions.map(({ sessionId }) => sessionId);
  expect(await idsWith('idle')).toContain('recorded');

  await using app = release.createApp({ store, model: release.createScriptedModel([]) });
  await expect((await app.session({ sessionId: 'recorded' })).send('Hello')).rejects.toThrow();
  expect(await idsWith('failed')).toContain('recorded');
}
