import { appendFileSync } from 'node:fs';
import { createApp } from '@holdfast/framework';
import { createScriptedModel } from '@holdfast/interface/session/testing';
import { defineTool, toolResult } from '@holdfast/interface/tool';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { z } from 'zod';
import { editLines, headerOf, seed } from '../store.fixture.js';
import { expectSound, filesHolding, KINDS, storeWith } from './erasure.fixture.js';

/** No escaping changes the middle of a secret, so it shows any spelling that is left. */
const CORE = 'Zq7kW9xv';

const edge = fc.string({ unit: fc.constantFrom(...'"\\éñ😀%/'), maxLength: 5 });
const secrets = fc.tuple(edge, edge).map(([start, end]) => `é"${start}${CORE}${end}\\`);

/** Puts a text in each kind of file that the store has: logs, caches, blobs, a damaged log and torn lines. */
async function plant({ store, log }, secret) {
  const data = Buffer.from(`Around ${secret} it`);
  const look = defineTool({
    name: 'look',
    description: 'Looks',
    effect: 'inspect',
    input: z.object({ secret: z.string() }),
    async run(input, context) {
      await context.saveBlob(Buffer.from(`Checkpoint ${secret}`));
      return toolResult({ text: JSON.stringify(input), details: input });
    },
  });
  const model = createScriptedModel(({ messages }) =>
    messages.at(-1).role === 'user' ? { thinking: secret, calls: [{ toolName: 'look', input: { secret } }] } : secret,
  );

  const app = createApp({ store, model, tools: [look], recording: 'full', graceMs: 0 });
  await app.createSession({ sessionId: 'a', name: secret, metadata: { secret } });
  const session = await app.session({ sessionId: 'a' });
  await session.send(secret, { attachments: [{ mediaType: 'text/plain', data, name: secret }] });
  await session.rewind((await session.send(`Again ${secret}`)).turnId);
  await session.fork({ name: `Fork ${secret}` });
  await app[Symbol.asyncDispose]();

  editLines(log, (lines) => [...lines, lines.at(-1)]);
  await store.repair('a');
  appendFileSync(log, `{"sum":"${secret}`);

  const { writer } = await store.open('a');
  let last;
  for await (const commit of store.readCommits('a')) last = commit;
  await writer.saveSnapshot({ seq: last.seq, commitId: last.id, foldVersion: 0, state: secret });
  await writer.close();
  appendFileSync(log, `{"sum":"${secret}`);

  for (let index = 0; index < 50; index++) await seed(store, [], headerOf(`other-${index}`));
  await store.list();
}

it.each(KINDS)('leaves a planted text in no $kind file, and goes on', { timeout: 120_000 }, async ({ key }) => {
  const property = fc.asyncProperty(secrets, async (secret) => {
    const place = storeWith(key);
    await plant(place, secret);

    const planted = (await filesHolding(place, CORE)).join('\n');
    for (const kind of [/^listing/m, /index.listing/, /snapshot/, /torn-/, /damaged-/, /^blobs/m, /fork-.*log/]) {
      expect(planted).toMatch(kind);
    }

    const model = createScriptedModel(() => 'Fine.');
    await using app = createApp({ store: place.another(), model, graceMs: 0 });
    const { sessions, isComplete } = await app.erase('a', { texts: [secret] });
    expect([sessions.length, isComplete]).toEqual([2, true]);

    await expectSound(place.store);
    expect(await filesHolding(place, CORE)).toEqual([]);
    for (const { sessionId } of sessions) {
      expect((await (await app.session({ sessionId })).send('Go on')).response).toBe('Fine.');
    }
    expect(JSON.stringify(model.requests)).not.toContain(CORE);
  });

  await fc.assert(property, { seed: 21, numRuns: 4, endOnFailure: true });
});

it.each([0, 9, 18])('removes a damaged log in which the damage is in the text itself, at %i', async (at) => {
  const card = '4111 5262 7384 9506';
  const place = storeWith(undefined);
  await seed(place.store, [], headerOf('a'));
  const app = createApp({ store: place.store, model: createScriptedModel(() => 'Fine.') });
  await (await app.session({ sessionId: 'a' })).rename(card);
  await app.close();

  const damaged = [...card].with(at, '#').join('');
  editLines(place.log, (lines) => lines.map((line) => line.replaceAll(card, damaged)));
  await place.store.repair('a');
  expect(await filesHolding(place, damaged)).toEqual([expect.stringContaining('damaged-')]);

  await using eraser = createApp({ store: place.store });
  expect((await eraser.erase('a', { texts: [card] })).isComplete).toBe(true);
  expect(await filesHolding(place, damaged)).toEqual([]);
});
