import { buildOf } from '../../tsup.base.js';

export default buildOf({
  session: 'src/session/index.ts',
  'session-mobility': 'src/session-mobility/index.ts',
  testing: 'src/testing/index.ts',
  analytics: 'src/analytics/index.ts',
  command: 'src/command/index.ts',
  execution: 'src/execution/index.ts',
  host: 'src/host/index.ts',
  internal: 'src/internal/index.ts',
  log: 'src/log/index.ts',
  model: 'src/model/index.ts',
  store: 'src/store/index.ts',
  tool: 'src/tool/index.ts',
});
