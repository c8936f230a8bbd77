import { cp } from 'node:fs/promises';
import { buildOf } from '../../tsup.base.js';

export default {
  ...buildOf({ holdfast: 'src/holdfast.ts', start: 'src/start.ts', 'tour-child': 'src/tour/child.ts' }),
  onSuccess: () => cp('../web/dist', 'dist/web', { recursive: true }),
};
