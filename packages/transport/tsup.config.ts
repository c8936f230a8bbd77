import { buildOf } from '../../tsup.base.js';

export default buildOf({ index: 'src/index.ts', stdio: 'src/stdio/index.ts', internal: 'src/internal/index.ts' });
