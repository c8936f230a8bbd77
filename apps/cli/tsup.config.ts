import { buildOf } from '../../tsup.base.js';

export default buildOf({ holdfast: 'src/holdfast.ts', start: 'src/start.ts', 'tour-child': 'src/tour/child.ts' });
