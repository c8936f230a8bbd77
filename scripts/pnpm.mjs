import { execFileSync } from 'node:child_process';
import { ROOT, readManifest } from './workspace.mjs';

/** Runs the pnpm that the repository names, where only Node and npm need be installed. */
export function pnpm(...args) {
  const npx = ['--yes', '--prefer-offline', readManifest(ROOT).packageManager, ...args];

  // On Windows npx is a batch file, which only a shell can start.
  const shell = process.platform === 'win32';
  execFileSync('npx', shell ? npx.map((word) => `"${word}"`) : npx, { cwd: ROOT, stdio: ['ignore', 2, 2], shell });
}
