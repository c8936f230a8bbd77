import { createApp, MemorySessionStore } from '@holdfast/framework';
import { defineTool } from '@holdfast/interface/tool';
import { describe, expect, it, onTestFinished } from 'vitest';
import { z } from 'zod';
import { chatReply, connect, refuse } from './providers.fixture.js';

const callWith = (input) => ({ tool_calls: [{ index: 0, id: 'c1', function: { name: 'look', arguments: input } }] });

async function open(model, store = new MemorySessionStore()) {
  const runs = [];
  const look = defineTool({
    name: 'look',
    description: 'Looks',
    input: z.object({ at: z.string().optional() }),
    effect: 'inspect',
    run: (input) => `Look ${runs.push(input)}`,
  });

  const app = createApp({ model, store, tools: [look] });
  onTestFinished(() => app.close());
  return { app, runs, store, session: await app.session({ sessionId: 'one' }) };
}

describe('a session on a real client', () => {
  it('runs a call with empty arguments, and sends its reasoning back after a restart', async () => {
    const replies = [chatReply([{ reasoning_content: 'Hm' }, callWith('')], 'stop')];
    const { model, bodies } = await connect('compatible', { replies });

    const first = await open(model);
    await first.session.send('Go');
    await first.app.close();
    await (await open(model, first.store)).session.send('Again');

    expect(first.runs).toEqual([{}]);
    expect(bodies[2].messages.slice(0, bodies[1].messages.length)).toEqual(bodies[1].messages);
    expect(bodies[2].messages.find((message) => message.tool_calls).reasoning_content).toBe('Hm');
  });

  it('does not run a call that was cut off, and tells the model', async () => {
    const { model, bodies } = await connect('compatible', { replies: [chatReply([callWith('{"at":"a')], 'length')] });
    const { session, runs } = await open(model);
    await session.send('Go');

    expect(runs).toEqual([]);
    expect(bodies[1].messages.at(-1)).toMatchObject({ role: 'tool', content: expect.stringMatching(/output limit/) });
  });

  it('fails at once when told to wait 16 days', async () => {
    const replies = [refuse(429, 'Slow down', { 'retry-after': '1382400' })];
    const { model, bodies } = await connect('anthropic', { replies });

    await expect((await open(model)).session.send('Go')).rejects.toMatchObject({ code: 'model_failed' });
    expect(bodies).toHaveLength(1);
  });
});
