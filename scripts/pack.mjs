// Builds the published packages with their declarations, and packs them: node scripts/pack.mjs [FOLDER]
import { execFileSync } from 'node:child_process';
import { resolve } from 'node:path';
import { publishedPackages, ROOT, readManifest } from './workspace.mjs';

function pnpm(...args) {
  const { packageManager } = readManifest(ROOT);
  execFileSync('npx', ['--yes', '--prefer-offline', packageManager, ...args], { cwd: ROOT, stdio: 'inherit' });
}

const destination = resolve(process.env.INIT_CWD ?? '.', process.argv[2] ?? 'tarballs');
const filters = publishedPackages().map(({ manifest }) => `--filter=${manifest.name}`);

pnpm('run', 'declarations', ...filters);
pnpm(...filters, 'pack', '--pack-destination', destination);
