import { buildOf } from '../../tsup.base.js';

export default buildOf({
  session: 'src/session/index.ts',
  testing: 'src/testing/index.ts',
  command: 'src/command/index.ts',
  model: 'src/model/index.ts',
  tool: 'src/tool/index.ts',
});
