// Runs a command beside a throw-away PostgreSQL and Temporal dev server: node scripts/services.mjs COMMAND…
import { fork, spawn } from 'node:child_process';
import { once } from 'node:events';
import { constants } from 'node:os';

const [command, ...commandArguments] = process.argv.slice(2);
if (!command) {
  console.error('Name the command to run: node scripts/services.mjs COMMAND [ARGUMENT…]');
  process.exit(2);
}

// The servers belong to another process, which cleans up when its input ends, so even after a SIGKILL of this one.
const keeper = fork(new URL('services/keeper.mjs', import.meta.url), {
  detached: true,
  stdio: ['pipe', 'ignore', 'inherit', 'ipc'],
});
const keeperExit = once(keeper, 'exit');

let child;
let interruption;

for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT']) {
  process.on(signal, () => {
    child?.kill(interruption ? 'SIGKILL' : signal);
    interruption = signal;
  });
}

const exitCodeOf = (signal) => 128 + constants.signals[signal];

async function runCommand() {
  const [variables] = await Promise.race([once(keeper, 'message'), keeperExit.then(() => [])]);
  if (interruption) return exitCodeOf(interruption);
  if (!variables) return 1;

  try {
    child = spawn(command, commandArguments, { stdio: 'inherit', env: { ...process.env, ...variables } });
    const [code, signal] = await once(child, 'exit');
    return code ?? exitCodeOf(signal);
  } catch (error) {
    console.error(`Could not run "${command}" (${error.message}). Check that it is on PATH.`);
    return 127;
  }
}

const commandCode = await runCommand();
keeper.stdin.end();

const [keeperCode] = await keeperExit;
process.exitCode = commandCode || (keeperCode ?? 1);
