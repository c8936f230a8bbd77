import { buildOf } from '../../tsup.base.js';

export default buildOf({
  torture: 'src/torture.ts',
  'kills-child': 'src/kills/child.ts',
  'fuzz-worker': 'src/fuzz/worker.ts',
  'soak-server': 'src/soak/server.ts',
});
