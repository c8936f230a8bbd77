import type { IFilePart, TContentPart } from '@holdfast/interface/model';
import { createError, deepFreeze, isBlank, turnSchema } from '@holdfast/interface/session';
import { toStoredFiles } from '../runtime/attachments.js';
import { hooksOf } from '../runtime/hooks.js';
import { outputRequest } from './structured-output.js';
import type { ITurnWork } from './turn-work.js';

/** What a person says: their text, unless it is blank, and then their files. */
export function userContent(input: string, files: readonly IFilePart[] = []): TContentPart[] {
  return isBlank(input) ? [...files] : [{ type: 'text', text: input }, ...files];
}

/** Puts a turn through the `beforeTurn` hooks, and adds its message to the conversation. */
export async function openTurn(work: ITurnWork): Promise<void> {
  const { runtime, turn, turnId } = work;
  const added: TContentPart[] = turn.context ? [{ type: 'text', text: turn.context, isContext: true }] : [];
  const blobs = new Map<string, Uint8Array>();
  let { input } = turn;

  for (const callHook of hooksOf(runtime, 'beforeTurn', work)) {
    const submitted = deepFreeze(turnSchema.parse({ ...turn, input }));
    const change = (await callHook((hook, context) => hook(submitted, context))) ?? {};

    if (change.block !== undefined) {
      throw createError('turn_blocked', `The turn was blocked: ${change.block}`, { details: { reason: change.block } });
    }

    const files = await toStoredFiles(change.attachments);
    for (const [hash, bytes] of files.blobs) blobs.set(hash, bytes);
    if (change.context) added.push({ type: 'text', text: change.context, isContext: true });

    added.push(...files.parts);
    input = change.input ?? input;
  }

  const { source, driverId, outputSchema } = turn;
  if (outputSchema) added.push({ type: 'text', text: outputRequest(outputSchema), isContext: true });

  const content = [...userContent(input, turn.attachments), ...added];
  const message = { id: runtime.environment.createId(), turnId, role: 'user' as const, content, source, driverId };
  work.stage([{ type: 'user_message', turnId, message }], { blobs });
}
