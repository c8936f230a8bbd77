import { NodeSessionStore } from '@holdfast/store-file';
import { moveSession } from '../dist/index.js';
import { withSteps } from './crash.fixture.mjs';

const [source, destination, member, count] = process.argv.slice(2);
let remaining = Number(count);

function step(name) {
  if (name === member && --remaining === 0) process.kill(process.pid, 'SIGKILL');
}

const [from, to] = [source, destination].map((folder) => withSteps(new NodeSessionStore(folder), step));
await moveSession('a', { from, to });
