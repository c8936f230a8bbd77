// The program in HOLDFAST_TEST_POSTGRES_CONTROL, with which a test stops and starts the throw-away PostgreSQL.
import { startPostgres, stopPostgres } from './postgres.mjs';

const [server, verb] = process.argv.slice(2);

if (verb === 'start') startPostgres(JSON.parse(server));
else if (verb === 'stop') stopPostgres(JSON.parse(server));
else {
  console.error('Add "stop" or "start" to the command in HOLDFAST_TEST_POSTGRES_CONTROL.');
  process.exitCode = 2;
}
