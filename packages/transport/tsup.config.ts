import { buildOf } from '../../tsup.base.js';

export default buildOf({
  index: 'src/index.ts',
  stdio: 'src/stdio/index.ts',
  carrier: 'src/carrier/index.ts',
  adapter: 'src/adapter/index.ts',
  outages: 'src/outages/index.ts',
});
