// One long session that has been through nearly everything that a single session can.
import { createModelError } from '@holdfast/interface/model';
import { z } from 'zod';
import { nextPrompt, whenIdle, withApp } from './stage.fixture.mjs';

const picture = { mediaType: 'image/png', name: 'receipt.png', data: Uint8Array.of(0x89, 0x50, 0x4e, 0x47, 0, 255) };
const failure = (details) => createModelError('The provider is away.', { retryable: false, ...details });

async function converse(session, replies) {
  replies.push({ thinking: 'A greeting.', text: 'Hello' });
  await session.send('Odd text: é 😀 \0 \uD83D \u2028 "\\', { turnId: 'first', attachments: [picture] });

  replies.push('Not JSON', '{"total":12}');
  await session.send('Add it up', { outputSchema: z.object({ total: z.number() }) });

  await session.send('use note');
  await session.skill('greet');
  await session.executeBash('date');
  await session.invokeRuntimeTool('note');
  await session.setValue('mood', 'cheerful');
}

async function meetFailures(session, replies) {
  replies.push(failure({ fileRejected: true }));
  await session.send('Look again', { attachments: [picture] });

  replies.push(failure({ retryable: true }), failure({ retryable: true }));
  await session.send('Try hard');

  replies.push(failure());
  await Promise.allSettled([session.send('Fail')]);
}

async function steerAndApprove(session) {
  const { completed } = await session.submit('use pay');
  const { promptId } = await nextPrompt(session);

  await session.inject('forbidden');
  await session.inject('Be quick');
  await session.executeBash('pwd');
  await session.cancelTurn((await session.submit('Never mind')).turnId);
  await session.resolvePermission(promptId, 'allow-session');
  await completed;
  await session.clearSessionAllowedTools();

  const choosing = await session.submit('use choose');
  await session.resolveAsk((await nextPrompt(session)).promptId, 'small');
  await choosing.completed;
}

async function reshape(session, replies) {
  await session.send('Ramble '.repeat(150));

  replies.push(failure());
  await Promise.allSettled([session.compact()]);
  replies.push('A customer asked about a receipt.');
  await session.compact();

  await session.setPermissionMode('plan');
  await session.send('use propose_plan {"plan":"Refund the order."}');
  await session.approvePlan();

  const mistake = await session.send('A mistake');
  await whenIdle(session);
  await session.rewind(mistake.turnId);
  await session.send('Here it is once more', { attachments: [picture] });
}

async function record(app) {
  const session = await app.session({ sessionId: 'recorded', recording: 'full' });
  await session.send('Record this');
  await whenIdle(session);

  const messages = session.getMessages();
  await session.clearHistory();
  await session.loadHistory(messages, { summary: 'It was said before.' });
}

/** Leaves `tour` with an open approval, which its snapshot includes, and a waiting turn, which comes after that. */
export async function writeTour(store, whileIdle) {
  await withApp(store, async (app, replies) => {
    const settings = { maxRetries: 1, retryDelayMs: 1, permissions: { deny: ['nap'] } };
    const caller = { principal: 'support', access: 'admin' };
    const link = await app.createSession(
      { sessionId: 'tour', cwd: '/shop', metadata: { ticket: 42 }, ...settings },
      caller,
    );
    const session = await app.session({ sessionId: 'tour' });

    await link.call('rename', { name: 'Refunds' }, { requestId: 'naming' });
    await link.call('cancelQueue', {}, { requestId: 'nothing-to-cancel' });

    for (const scene of [converse, meetFailures, steerAndApprove, reshape]) await scene(session, replies);
    await whenIdle(session);
    await session.fork({ name: 'A fork' });
    await record(app);
    await whileIdle?.();

    await session.submit('use pay', { turnId: 'open' });
    await nextPrompt(session);
  });

  await withApp(store, async (app) => {
    const session = await app.session({ sessionId: 'tour' });
    await session.submit('A draft', { turnId: 'queued' });
    await session.updateTurn('queued', 'Waiting');
  });
}
