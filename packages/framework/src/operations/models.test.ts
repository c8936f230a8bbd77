import { createModelError, partsOf } from '@holdfast/interface/model';
import { createScriptedModel } from '@holdfast/interface/session/testing';
import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { afterCrash, calls, lastText, startApp, startSession, tool } from '../testing/harness.fixture.js';

const thoughtsIn = (request) =>
  request.messages
    .flatMap(partsOf)
    .filter((part) => part.type === 'thinking')
    .map((part) => part.text);

describe('switching models', () => {
  it('sends reasoning only to its maker, also inside a tool loop, and the log keeps all of it', async () => {
    const a = createScriptedModel(
      [
        { thinking: 'A1', ...calls('swap') },
        { thinking: 'A2', text: 'Done' },
      ],
      { id: 'a' },
    );
    const b = createScriptedModel([{ thinking: 'B1', ...calls('swap') }], { id: 'b' });
    const swap = tool('swap', 'inspect', () => session.cycleModel());
    const { session } = await startSession([], { models: [a, b], tools: [swap] });

    const { messages } = await session.send('Go');

    expect([thoughtsIn(b.requests[0]), thoughtsIn(a.requests[1])]).toEqual([[], ['A1']]);
    expect(thoughtsIn({ messages: messages.filter((message) => message.role === 'assistant') })).toEqual([
      'A1',
      'B1',
      'A2',
    ]);
    expect([...a.rejections, ...b.rejections]).toEqual([]);
  });

  it('and the thinking level outlive a restart', async () => {
    const models = ['a', 'b'].map((id) => createScriptedModel([id], { id }));
    const first = await startSession([], { models });
    await first.session.setModel('b');
    await first.session.setThinkingLevel('high');

    const { session } = await startSession([], { models, store: await afterCrash(first.store) });

    expect((await session.send('Who?')).response).toBe('b');
    expect(models[1].requests[0].thinkingLevel).toBe('high');
  });

  it('to one that is not there is refused as an option too, and leaves no session behind', async () => {
    const { app, session } = await startSession([]);
    const { seq } = session.getState();

    await expect(app.session({ sessionId: 'new', modelId: 'nope' })).rejects.toThrow('There is no model "nope"');
    await expect(app.session({ sessionId: 's', modelId: 'nope', maxTicks: 1 })).rejects.toThrow('There is no model');

    expect((await app.listSessions()).sessions.map(({ sessionId }) => sessionId)).toEqual(['s']);
    expect(session.getState().seq).toBe(seq);
    await expect(startApp([], { modelId: 'nope' }).app.session()).rejects.toThrow('There is no model "nope"');
  });
});

describe('the fallback model', () => {
  const busy = createModelError('Busy.', { retryable: true, retryAfterMs: 0 });

  it('takes over for the rest of the turn once retries are spent', async () => {
    const fallbackModel = createScriptedModel([calls('look'), 'From the fallback'], { id: 'spare' });
    const options = { fallbackModel, maxRetries: 1, tools: [tool('look', 'inspect')] };
    const { session, events } = await startSession([busy, busy, 'Back'], options);

    expect((await session.send('One')).response).toBe('From the fallback');
    expect((await session.send('Two')).response).toBe('Back');
    expect(events.filter((event) => event.type === 'model_fallback')).toMatchObject([{ modelId: 'spare' }]);
  });

  it('has retries of its own, and then the turn fails', async () => {
    const fallbackModel = createScriptedModel(() => busy, { id: 'spare' });
    const { session } = await startSession(() => busy, { fallbackModel, maxRetries: 2 });

    await expect(session.send('One')).rejects.toThrow('Busy.');
    expect(fallbackModel.requests).toHaveLength(3);
  });
});

describe('spending', () => {
  const usage = { inputTokens: 1000, cacheReadTokens: 800, outputTokens: 100 };
  const options = { tools: [tool('look', 'inspect')], info: { price: { input: 10, cacheRead: 1, output: 50 } } };
  const forever = () => ({ ...calls('look'), usage });

  it('is counted for each tick, turn and session, with cached tokens at their price', async () => {
    const { session, events } = await startSession(forever, options);

    await session.send('One', { maxTicks: 1 });
    const turn = await session.send('Two', { maxTicks: 2 });

    expect(events.findLast((event) => event.type === 'tick_end').usage).toEqual({
      ...usage,
      cost: 0.0078,
      modelCalls: 1,
    });
    expect(turn.usage.cost).toBeCloseTo(0.0156);
    expect(session.getUsage()).toMatchObject({ cacheReadTokens: 2400, cost: expect.closeTo(0.0234) });
  });

  it.each([
    [{ maxTokens: 3000 }, 'max_tokens', 3],
    [{ maxCost: 0.01 }, 'max_cost', 2],
  ])('ends a turn at %o', async (limit, stopReason, modelCalls) => {
    const { session } = await startSession(forever, options);

    expect(await session.send('Go', limit)).toMatchObject({ stopReason, usage: { modelCalls } });
  });

  it('stops after one call, and says why, when a cost limit meets a model with no price', async () => {
    const { session } = await startSession(forever, { ...options, info: {}, maxCost: 1 });

    expect(await session.send('Go')).toMatchObject({
      stopReason: 'max_cost',
      usage: { modelCalls: 1 },
      warnings: [{ code: 'cost_unknown' }],
    });
  });

  it.each([
    [{ maxTokens: 3000 }, 'max_tokens'],
    [{ maxCost: 0.01 }, 'max_cost'],
  ])('holds %o by an estimate when the provider reports no usage', async (limit, stopReason) => {
    const { session, model } = await startSession(() => ({ ...forever(), usage: {} }), options);

    expect((await session.send('word '.repeat(1000), limit)).stopReason).toBe(stopReason);
    expect(model.requests.length).toBeLessThan(5);
  });
});

describe('outputSchema', () => {
  const outputSchema = z.object({ count: z.int(), unit: z.string().default('sheep') });

  it('gives a validated value, after asking again for one that does not fit', async () => {
    const { session, model } = await startSession(['Three!', '{"count": "3"}', '```json\n{"count": 3}\n```']);

    expect((await session.send('Count', { outputSchema })).output).toEqual({ count: 3, unit: 'sheep' });
    expect(lastText(model.requests[0])).toContain('"count":{"type":"integer"');
    expect(lastText(model.requests[2])).toMatch(/count: .*Expected "integer"\. Reply again/);
  });

  it('finishes with a reply that opens a fence and then has only line breaks', async () => {
    const { session } = await startSession([`\`\`\`${'\n'.repeat(1_000_000)}.`, '{"count": 3}']);

    expect((await session.send('Count', { outputSchema })).output).toMatchObject({ count: 3 });
  });

  it('fails the turn after three replies that do not fit', async () => {
    const { session, model } = await startSession(() => 'No');

    await expect(session.send('Count', { outputSchema })).rejects.toMatchObject({ code: 'output_invalid' });
    expect(model.requests).toHaveLength(3);
  });

  it('is refused if it is no schema', async () => {
    const { session } = await startSession([]);

    await expect(session.submit('Go', { outputSchema: { type: 'sheep' } })).rejects.toMatchObject({
      code: 'invalid_argument',
    });
  });
});
