import { buildOf } from '../../tsup.base.js';

export default buildOf({
  index: 'src/index.ts',
  client: 'src/client/index.ts',
  node: 'src/node/index.ts',
  'ai-sdk': 'src/ai-sdk/index.ts',
  'ag-ui': 'src/ag-ui/index.ts',
});
