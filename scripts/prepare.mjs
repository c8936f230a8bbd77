// npm runs this when it installs the repository from a git URL. pnpm runs it at every install, where it has no work.
import { execSync } from 'node:child_process';

const isPnpm = process.env.npm_config_user_agent?.startsWith('pnpm/');
if (!isPnpm) execSync('npm run --silent build:bundle', { stdio: ['ignore', process.stderr, process.stderr] });
