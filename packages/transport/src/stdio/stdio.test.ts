import { spawnSync } from 'node:child_process';
import { PassThrough, Readable, Transform } from 'node:stream';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { connectDuplex } from '@holdfast/transport';
import { connectStdio, serveStdio, streamDuplex } from '@holdfast/transport/stdio';
import { describe, expect, it } from 'vitest';
import { startServer } from '../line.fixture.js';

const SERVER = fileURLToPath(new URL('server.fixture.mjs', import.meta.url));

const line = (id, method, params) => JSON.stringify({ jsonrpc: '2.0', id, method, params });
const repliesIn = (output) => output.trimEnd().split('\n').map(JSON.parse);

const byteAtATime = () =>
  new Transform({
    readableObjectMode: true,
    transform(chunk, _encoding, done) {
      for (const byte of chunk) this.push(Buffer.from([byte]));
      done();
    },
  });

describe('JSON lines', () => {
  it('carry line separators and split UTF-8 intact, a byte at a time', async () => {
    const awkward = 'a\u2028b\u2029c\r\nd 😀 é \u0085 \ud800';
    const { app } = startServer({ script: () => awkward });
    const [input, output] = [byteAtATime(), byteAtATime()];
    void serveStdio(app, { input, output });

    await using host = await connectDuplex(streamDuplex(output, input));
    const { messages, response } = await (await host.session()).send(awkward);
    expect([messages[0].content[0].text, response]).toEqual([awkward, awkward]);
  });

  it('end at LF only, and a bad line harms no other', async () => {
    const { app } = startServer();
    const bytes = Buffer.concat([
      Buffer.from(`\ufeff${line(1, 'createSession', { options: { name: 'a\u2028b' } })}\r\n\n`),
      Buffer.from(`${'x'.repeat(300)}\n`),
      Buffer.from([0x22, 0xff, 0x22, 0x0a]),
      Buffer.from(line(2, 'initialize', { protocolVersion: 1 })),
    ]);
    const input = Readable.from([...bytes].map((byte) => Buffer.from([byte])));
    const output = new PassThrough();

    const [written] = await Promise.all([
      text(output),
      serveStdio(app, { input, output, limits: { messageBytes: 200 } }),
    ]);
    const outcomes = repliesIn(written).map(({ id, error }) => error?.data.details.reason ?? id);
    expect(outcomes.sort()).toEqual([1, 2, 'malformed_json', 'size_limit']);
    expect((await app.listSessions()).sessions).toMatchObject([{ name: 'a\u2028b' }]);
  });

  it('stop being served when the signal fires', async () => {
    const controller = new AbortController();
    const [input, output] = [new PassThrough(), new PassThrough()];
    const served = serveStdio(startServer().app, { input, output, signal: controller.signal });

    controller.abort();
    await served;
    expect(output.writableEnded).toBe(true);
  });
});

describe('a server in a child process', () => {
  it('answers everything that was piped in, and then exits', () => {
    const input = [
      line(1, 'createSession', { options: { sessionId: 'a' } }),
      line(2, 'send', { sessionId: 'a', args: { input: 'Hi' } }),
    ].join('\n');

    const { status, stdout, stderr, pid } = spawnSync(process.execPath, [SERVER], { input, encoding: 'utf8' });
    expect([status, stderr]).toEqual([0, '']);
    expect(repliesIn(stdout).find(({ id }) => id === 2).result.response).toBe(`Hello from ${pid}`);
  });

  it('is started again when it dies, and has ended once the host is closed', async () => {
    const host = await connectStdio(process.execPath, [SERVER]);
    const askPid = async () => Number((await (await host.session()).send('Hi')).response.split(' ').at(-1));

    const first = await askPid();
    process.kill(first, 'SIGKILL');
    const second = await askPid();
    expect(second).not.toBe(first);

    await host.close();
    expect(() => process.kill(second, 0)).toThrow('ESRCH');
  });

  it('that cannot start gives a coded error', async () => {
    await expect(connectStdio(`${SERVER}.missing`)).rejects.toMatchObject({ details: { reason: 'disconnected' } });
  });
});
