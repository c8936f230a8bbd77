// Builds the published packages with their declarations, and packs them: npm run tarballs -- [FOLDER]
import { resolve } from 'node:path';
import { pnpm } from './pnpm.mjs';
import { publishedPackages, ROOT } from './workspace.mjs';

const [folder] = process.argv.slice(2);
const destination = folder ? resolve(process.env.INIT_CWD ?? '.', folder) : resolve(ROOT, 'tarballs');
const filters = publishedPackages().map(({ manifest }) => `--filter=${manifest.name}`);

pnpm('run', 'declarations', ...filters);
pnpm(...filters, 'pack', '--pack-destination', destination);
console.log(`The tarballs are in ${destination}.`);
