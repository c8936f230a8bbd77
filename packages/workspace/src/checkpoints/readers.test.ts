import { sessionFromLink } from '@holdfast/interface/session';
import { expect, it } from 'vitest';
import { openRewindable } from './tree.fixture.js';

const ENV = 'API_KEY=hunter2-ab9xQ7\n';
const decode = (bytes) => Buffer.from(bytes).toString();

/** A session that has stored an encoded secret as a file's old content, and has had an attachment that is cleared. */
async function start() {
  const { app, session, run } = await openRewindable({ files: { '.env': ENV }, metadata: { team: 'a' } });
  await session.send('[]', { attachments: [{ mediaType: 'text/plain', data: Buffer.from('Attached') }] });
  const attachment = session.getMessages()[0].content.find(({ type }) => type === 'file').hash;
  await session.clearHistory();
  await run('base64 .env > x');
  await run('rm x');

  const { entries } = await session.readHistory({ limit: 10_000 });
  const openAs = async (access) =>
    sessionFromLink(
      await app.openSession(session.getSessionId(), {}, { principal: 'other', access, scope: { team: 'a' } }),
    );
  return { session, openAs, attachment, copy: entries.findLast(({ type }) => type === 'blob_added').hash };
}

it.each(['chat', 'observe'])('gives a caller with %s access attachments, and no copy of a file', async (access) => {
  const { openAs, attachment, copy } = await start();
  const session = await openAs(access);

  expect(decode(await session.readBlob(attachment))).toBe('Attached');
  await expect(session.readBlob(copy)).rejects.toMatchObject({ code: 'blob_not_found' });
});

it('takes nothing for an attachment that only looks like one', async () => {
  const { session, openAs, copy } = await start();
  await session.send(JSON.stringify({ toolName: 'bash', input: { command: 'true', type: 'file', hash: copy } }));

  expect(JSON.stringify(session.getMessages())).toContain(`"hash":"${copy}"`);
  await expect((await openAs('chat')).readBlob(copy)).rejects.toMatchObject({ code: 'blob_not_found' });
});

it('gives the copy to a caller who could rewind to it and read the file', async () => {
  const { openAs, copy } = await start();
  expect(atob(decode(await (await openAs('drive')).readBlob(copy)))).toBe(ENV);
});
