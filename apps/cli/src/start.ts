import { main } from './program/main.js';

// npm runs its scripts in the repository's root, and keeps the folder that the user was in here.
if (process.env.INIT_CWD) process.chdir(process.env.INIT_CWD);

const args = process.argv.slice(2);
const hasTerminal = process.stdin.isTTY && process.stdout.isTTY;

await main(args.length === 0 && !hasTerminal ? ['demo'] : args);
