import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createScriptedModel } from '@holdfast/interface/session/testing';
import { describe, expect, it } from 'vitest';
import { exported, imported, startApp } from './mobility.fixture.js';

const samples = process.env.HOLDFAST_SAMPLES;
const folder = join(samples ?? '', 'transcripts');
const names = samples ? readdirSync(folder).filter((name) => name.endsWith('.jsonl')) : ['none'];

describe.skipIf(!samples)('real transcripts (skipped unless HOLDFAST_SAMPLES is set)', () => {
  it.each(names)('imports %s, which can then be exported, continued and compacted', async (name) => {
    const { store, report, state } = await imported(readFileSync(join(folder, name)));
    expect(name.startsWith(report.format)).toBe(true);
    expect((await imported(await exported(store))).state.branch.summary).toEqual(state.branch.summary);

    const model = createScriptedModel(() => 'fine', { contextWindow: 1_000_000 });
    const session = await startApp({ store, model }).session({ sessionId: 'a' });
    expect(await session.send('go on')).toMatchObject({ response: 'fine' });
    await session.compact();
    expect(await session.send('and again')).toMatchObject({ response: 'fine' });

    expect(session.getStats()).toMatchObject({ compactionCount: state.ledger.counts.compactions + 1 });
    expect(model.rejections).toEqual([]);
  });

  it('keeps all of the long pi session, and fits it into a small window', async () => {
    const { store, report, state } = await imported(readFileSync(join(folder, 'pi-v1-long.jsonl')));
    const count = (role) => state.branch.messages.filter((message) => message.role === role).length;
    expect([count('user'), count('assistant'), count('tool'), report.unansweredCalls]).toEqual([88, 453, 391, 18]);

    const model = createScriptedModel(() => 'fine', { contextWindow: 32_000 });
    const session = await startApp({ store, model }).session({ sessionId: 'a' });
    expect(await session.send('go on')).toMatchObject({ response: 'fine' });
    expect(session.getStats()).toMatchObject({ compactionCount: 1 });
    expect(model.rejections).toEqual([]);
  });
});
