import { expect, it } from 'vitest';
import { CARRIERS, startServer } from './carriers.fixture.js';

it.each(CARRIERS)('over %s, listings have a status, which filters', async (_name, connect) => {
  const script = [{ error: new Error('Refused') }, { text: 'Never', until: new Promise(() => undefined) }];
  const host = await connect((await startServer({ script })).url);

  await host.session({ sessionId: 'idle' });
  await expect((await host.session({ sessionId: 'failed' })).send('Go')).rejects.toThrow('Refused');
  await (await host.session({ sessionId: 'running' })).submit('Go');

  for (const status of ['idle', 'failed', 'running']) {
    expect((await host.listSessions({ status })).sessions).toMatchObject([{ sessionId: status, status }]);
  }
  await expect(host.listSessions({ status: 'busy' })).rejects.toMatchObject({ code: 'invalid_argument' });
});
