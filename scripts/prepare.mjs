// Builds the bundle when npm installs the repository from a git URL. Under pnpm install, which also runs it, it is idle.
import { pnpm } from './pnpm.mjs';

const WITHOUT_INSTALLING = '--config.verify-deps-before-run=false';

if (!process.env.npm_config_user_agent?.startsWith('pnpm/')) {
  const needed = ['--filter=holdfast', '--filter=@holdfast/cli...', '--filter=!@holdfast/cluster-temporal'];

  pnpm('install', '--frozen-lockfile', ...needed);
  pnpm(WITHOUT_INSTALLING, '--filter=@holdfast/web', 'run', 'build');
  pnpm(WITHOUT_INSTALLING, 'exec', 'tsup', '--config', 'tsup.bundle.ts');
}
