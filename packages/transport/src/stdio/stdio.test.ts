import { spawnSync } from 'node:child_process';
import { PassThrough, Readable, Transform } from 'node:stream';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { createScriptedModel, createTestSessionHost } from '@holdfast/interface/session/testing';
import { connectDuplex } from '@holdfast/transport';
import { connectStdio, serveStdio, streamDuplex } from '@holdfast/transport/stdio';
import { describe, expect, it } from 'vitest';
import { AT_ONCE, until } from '../line.fixture.js';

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
    const double = createTestSessionHost({ model: createScriptedModel([awkward]) });
    const [input, output] = [byteAtATime(), byteAtATime()];
    void serveStdio(double, { input, output });

    await using host = await connectDuplex(streamDuplex(output, input));
    const { messages, response } = await (await host.session()).send(awkward);
    expect([messages[0].content[0].text, response]).toEqual([awkward, awkward]);
  });

  it('end at LF only, and a bad line harms no other', async () => {
    const double = createTestSessionHost();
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
      serveStdio(double, { input, output, limits: { messageBytes: 200 } }),
    ]);
    const outcomes = repliesIn(written).map(({ id, error }) => error?.data.details.reason ?? id);
    expect(outcomes.sort()).toEqual([1, 2, 'malformed_json', 'size_limit']);
    expect((await double.listSessions()).sessions).toMatchObject([{ name: 'a\u2028b' }]);
  });

  it('carry a turn that is approved, steered and aborted across a break, and leave no link open', async () => {
    const script = [{ calls: [{ toolName: 'refund' }] }, { text: ['One ', 'two'], hang: true }];
    const double = createTestSessionHost({ model: createScriptedModel(script) });
    const servers = [];

    function dial() {
      const [input, output] = [new PassThrough(), new PassThrough()];
      servers.push({ output, served: serveStdio(double, { input, output }) });
      return streamDuplex(output, input);
    }

    const host = await connectDuplex(dial, AT_ONCE);
    const session = await host.session({ sessionId: 'a' });
    const { completed } = await session.submit('Refund it');
    await until(session, () => session.getOpenPrompts().length > 0);

    servers[0].output.destroy();
    await session.inject('In cash');
    await session.resolvePermission(session.getOpenPrompts()[0].promptId, 'allow');
    await until(session, () => session.getState().reply?.text === 'One two');
    await session.abort();

    const { stopReason, messages } = await completed;
    expect([stopReason, servers.length]).toEqual(['aborted', 2]);
    expect(JSON.stringify(messages)).toMatch(/Ran refund.*In cash.*One two/);

    await host.close();
    await Promise.all(servers.map(({ served }) => served));
    expect(double.control('a').countOpenLinks()).toBe(0);
  });

  it('stop being served when the signal fires', async () => {
    const controller = new AbortController();
    const [input, output] = [new PassThrough(), new PassThrough()];
    const served = serveStdio(createTestSessionHost(), { input, output, signal: controller.signal });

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
