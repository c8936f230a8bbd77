import { expect, it } from 'vitest';
import { createTestSessionHost } from '../../testing/index.js';
import { createError, sessionFromLink } from '../index.js';

async function openLink() {
  const host = createTestSessionHost();
  return { link: await host.createSession({ sessionId: 's' }), control: host.control('s') };
}

it('tells listeners when the link closes', async () => {
  const { link, control } = await openLink();
  const events = [];
  (await sessionFromLink(link)).subscribe((event) => events.push(event));

  control.closeLinks(createError('session_suspended', 'Gone.'));

  expect(events).toEqual([{ type: 'closed', error: { code: 'session_suspended', message: 'Gone.' } }]);
});

it('fails to open if the link closes before anyone can listen', async () => {
  const { link, control } = await openLink();

  async function watch(listener) {
    const stop = await link.watch(listener);
    control.closeLinks(createError('session_suspended', 'Gone.'));
    return stop;
  }

  await expect(sessionFromLink({ ...link, watch })).rejects.toMatchObject({ code: 'session_suspended' });
});
