import { buildOf } from '../../tsup.base.js';

export default buildOf({
  approval: 'src/approval.ts',
  'web-server': 'src/web-server.ts',
  support: 'src/support/main.ts',
  extension: 'src/extension.ts',
  doubles: 'src/doubles/main.ts',
  'own-store': 'src/own-store/main.ts',
  'own-transport': 'src/own-transport/main.ts',
});
