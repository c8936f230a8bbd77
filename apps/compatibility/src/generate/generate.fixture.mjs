// Stores what today's build writes under releases/VERSION: npm run generate -- VERSION [--force]
import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { hostname, tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { writeRelease } from './release.fixture.mjs';

const pathOf = (relative) => fileURLToPath(new URL(relative, import.meta.url));

function refuse(message) {
  console.error(message);
  process.exit(2);
}

function assertPortable(folder) {
  const local = [folder, pathOf('../../../../'), `${process.pid}@${hostname()}`, ` on ${hostname()}`];

  for (const name of readdirSync(folder, { recursive: true })) {
    const text = statSync(join(folder, name)).isFile() ? readFileSync(join(folder, name), 'utf8') : '';
    const found = local.find((each) => text.includes(each));
    if (found) throw new Error(`${name} names this machine (${found}), so nothing was stored.`);
  }
}

const { values, positionals } = parseArgs({ options: { force: { type: 'boolean' } }, allowPositionals: true });
const [version = ''] = positionals;
if (!/^\d+\.\d+\.\d+$/.test(version)) refuse('Name the release, as in: npm run generate -- 0.2.0');

const destination = pathOf(`../../releases/${version}`);
if (existsSync(destination) && !values.force) {
  refuse(`releases/${version} exists, and what was released must never change. If it is not out yet, add --force.`);
}

const draft = mkdtempSync(join(tmpdir(), 'holdfast-release-'));

try {
  await writeRelease(draft, { url: process.env.HOLDFAST_TEST_POSTGRES, address: process.env.HOLDFAST_TEST_TEMPORAL });
  assertPortable(draft);

  rmSync(destination, { recursive: true, force: true });
  cpSync(draft, destination, { recursive: true });
  console.log(`Wrote releases/${version}.`);
} finally {
  rmSync(draft, { recursive: true });
}
