import { expect, it, onTestFinished, vi } from 'vitest';
import { afterCrash, deferred, startApp, startSession } from '../testing/harness.fixture.js';

it('starts no work in a session whose app closed while its recovery was being stored', async () => {
  const first = await startSession([{ hang: true }]);
  await first.session.submit('One');
  await first.model.waitForRequest();

  const store = await afterCrash(first.store);
  const open = store.open.bind(store);
  const [appending, stored] = [deferred(), deferred()];

  store.open = async (sessionId) => {
    const { writer, ...outcome } = await open(sessionId);
    const append = async (write) => {
      appending.resolve();
      await stored.promise;
      await writer.append(write);
    };
    return { ...outcome, writer: { append, close: () => writer.close() } };
  };

  const { app } = startApp([], { store });
  const opening = expect(app.session({ sessionId: 's' })).rejects.toMatchObject({ code: 'session_suspended' });
  await appending.promise;

  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const closing = app.close();
  stored.resolve();
  await Promise.all([opening, closing]);

  expect(vi.getTimerCount()).toBe(0);
});
