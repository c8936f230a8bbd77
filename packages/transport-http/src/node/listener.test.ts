import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { connectHttp } from '@holdfast/transport-http';
import { expect, it, onTestFinished } from 'vitest';

const SERVER = fileURLToPath(new URL('express.fixture.mjs', import.meta.url));

it('mounts in Express, with or without express.json before it', async () => {
  const child = spawn(process.execPath, [SERVER], { stdio: ['ignore', 'pipe', 'inherit'] });
  onTestFinished(() => void child.kill());
  const url = String(await once(child.stdout, 'data')).trim();

  for (const path of ['/plain', '/parsed']) {
    await using host = await connectHttp(url + path, { token: 'secret' });
    expect((await (await host.session({ name: 'Mounted' })).send('Hi')).response).toBe('Hello');
  }
  await expect(connectHttp(url, { token: 'secret' })).rejects.toThrow('status 404');
});
