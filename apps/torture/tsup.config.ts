import { buildOf } from '../../tsup.base.js';

export default buildOf({ torture: 'src/torture.ts' });
