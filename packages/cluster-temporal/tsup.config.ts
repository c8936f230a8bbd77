import { buildOf } from '../../tsup.base.js';

export default buildOf({ index: 'src/index.ts', worker: 'src/worker/index.ts', workflow: 'src/workflow/index.ts' });
