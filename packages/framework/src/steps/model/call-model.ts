import { endTurn, readBlobOf } from '@holdfast/interface/internal';
import type { ISessionState } from '@holdfast/interface/log';
import { settingsOf, type TEntryDraft } from '@holdfast/interface/log';
import { type IModelInfo, type IModelRequest, isModelError } from '@holdfast/interface/model';
import type { ITurnWork } from '../../kernel/turn-work.js';
import { drawForUsage } from '../limits/draw.js';
import { checkLimits } from '../limits/gate.js';
import { findModel, priced } from './active-model.js';
import { readChargedReply } from './charged-reply.js';
import { afterModelFailure } from './model-failure.js';
import { recordRequest } from './record-request.js';
import { checkUsage } from './reported-usage.js';
import { inlineTextFiles, warnOfLeftOut } from './request-files.js';
import { runRequestHooks } from './request-hooks.js';
import { compactionDue } from './when-to-compact.js';

/** The start of the compaction that was asked for, or that the window needs, if there is one. */
function startCompaction({ runtime, turn, turnId }: ITurnWork): TEntryDraft | undefined {
  const { head } = runtime.journal;
  if (head.ledger.compaction) return { type: 'compact_start', ...head.ledger.compaction, turnId };

  const due = compactionDue(head, turn);
  return due && { type: 'compact_start', ...due, compactionId: runtime.environment.createId(), turnId };
}

async function prepareRequest(work: ITurnWork, state: ISessionState, info: IModelInfo): Promise<IModelRequest> {
  const { runtime } = work;
  const built = runtime.buildRequest(state, info);
  const readBlob = (hash: string): Promise<Uint8Array> => readBlobOf(runtime.environment.store, state, hash);
  const request = await runRequestHooks(work, { ...built.request, readBlob });

  work.stage([
    ...warnOfLeftOut(state, work.turnId, built.leftOut),
    ...recordRequest(runtime, work.turnId, info, request),
  ]);
  const mayHaveFiles = built.hasFiles || request.messages !== built.request.messages;
  return mayHaveFiles ? inlineTextFiles(request, info) : request;
}

/** Makes one try at a tick's reply, and stores the reply or what to do about its failure. */
export async function callModel(work: ITurnWork): Promise<void> {
  const { runtime, turnId } = work;
  const { messageId, attempt } = work.turn;
  await work.flush();

  const stopReason = await checkLimits(runtime, work);
  const { turn } = runtime.journal.head.ledger;
  if (stopReason && turn) return work.stage(endTurn(runtime.journal.head, turn, { result: { stopReason } }));

  const compaction = startCompaction(work);
  if (compaction) return work.stage([compaction]);

  const state = runtime.journal.head;
  const settings = settingsOf(state);
  const { model, info } = findModel(runtime, state);
  const request = await prepareRequest(work, state, info);

  const { clock } = runtime.environment;
  const startedAt = clock.now();
  const timing: [number, number][] | undefined = settings.recording === 'full' ? [] : undefined;

  let streamed = '';

  function onWarning(message: string): void {
    const isKnown = runtime.journal.head.ledger.turn?.warnings.some((warning) => warning.message === message);
    if (!isKnown) work.stage([{ type: 'warning', turnId, code: 'model_warning', message }]);
  }

  try {
    const { blobs, ...reply } = await readChargedReply(
      runtime,
      work,
      { model, info, request },
      {
        ...settings,
        environment: runtime.environment,
        signal: work.signal,
        onWarning,
        onProgress(progress): void {
          if ('text' in progress) {
            streamed += progress.text;
            timing?.push([clock.now() - startedAt, progress.text.length]);
          }
          runtime.feed.publishLive({ ...progress, turnId, messageId, attempt });
        },
      },
    );

    const usage = priced(reply.usage, info);
    const message = { ...reply, id: messageId, turnId, role: 'assistant' as const, modelId: model.id, usage };
    const { tokenCorrection, warnings } = checkUsage(state, work.turn, request, message);
    const draws = drawForUsage(runtime, work.origin, { model: info, request, reply, usage });
    work.stage([{ type: 'agent_message', turnId, message, tokenCorrection, timing }, ...draws, ...warnings], { blobs });
  } catch (error) {
    if (!isModelError(error)) throw error;

    // A provider bills a reply that it has begun, and reports nothing when that breaks off.
    const paid = { model: info, request, reply: { content: [{ type: 'text' as const, text: streamed }] }, usage: {} };
    if (streamed !== '') work.stage(drawForUsage(runtime, work.origin, paid));
    work.stage(afterModelFailure(work, request, error));
  }
}
