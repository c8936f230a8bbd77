import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { makeFolder, openWorkspace } from '../session.fixture.js';

describe('a mention', () => {
  it('gives the model each file once, and leaves the message as it is', async () => {
    const files = { 'a.ts': 'one', 'b c.md': 'two', 'd.png': Buffer.from('89504e470d0a1a0a', 'hex') };
    const { session } = await openWorkspace({ files });
    const input = 'See @a.ts, (@./a.ts) and @"b c.md" or @d.png?';

    const [message] = (await session.send(input)).messages;
    expect(message.content).toMatchObject([{ text: input }, { isContext: true }, { mediaType: 'image/png' }]);
    expect(message.content[1].text.match(/1\t\w+/g)).toEqual(['1\tone', '1\ttwo']);
  });

  it('is only text in an address, in code, from a peer, or where no file is', async () => {
    const { session, warnings } = await openWorkspace({ files: { a: 'one' } });

    const own = await session.send(`me@a \`see @a \` @types/node @. @\0 @${'x'.repeat(300)}`);
    const peers = await session.send('@a', { source: 'external' });
    expect([own, peers].map(({ messages }) => messages[0].content.length)).toEqual([1, 1]);
    expect(await warnings()).toEqual([]);
  });

  it('works in injected text, under the same rules', async () => {
    const files = { a: 'PLAIN', '.env': 'SECRET' };
    const { session, call, model } = await openWorkspace({ files, permissions: { deny: ['read(.env)'] } });

    await call('write', { path: 'b', content: '' }, () => session.inject('See @a and @.env').then(() => 'allow'));
    expect(JSON.stringify(model.requests.at(-1).messages).match(/PLAIN|SECRET/g)).toEqual(['PLAIN']);
  });

  it('attaches nothing that read would deny, ask about or refuse, and says why', async () => {
    const { cwd, requestFor, warnings } = await openWorkspace({
      files: { '.env': 'SECRET', '.git/config': 'SECRET', binary: 'SECRET\0' },
      permissions: { deny: ['read(.env)'] },
    });
    symlinkSync('.env', join(cwd, 'alias'));
    symlinkSync(join(makeFolder({ file: 'SECRET' }), 'file'), join(cwd, 'out'));

    expect(JSON.stringify(await requestFor('@.env @alias @out @.git/config @binary'))).not.toContain('SECRET');
    expect(await warnings()).toEqual(
      ['forbids', 'forbids', 'approval', 'approval', 'is binary'].map((cause) => expect.stringContaining(cause)),
    );
  });
});
