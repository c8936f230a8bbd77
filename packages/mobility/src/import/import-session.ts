import { randomUUID } from 'node:crypto';
import { createSessionOptionsSchema } from '@holdfast/interface/host';
import { previewOf } from '@holdfast/interface/log';
import {
  APP_PRINCIPAL,
  createError,
  FORMAT_VERSION,
  type ICommitWrite,
  type IInteractiveSessionStore,
  parseArgument,
  sessionHeaderSchema,
} from '@holdfast/interface/session';
import type { IImportOptions, IImportReport, TImportSource } from '@holdfast/interface/session-mobility';
import { z } from 'zod';
import { detectFormat } from './detect.js';
import type { IFormat } from './format.js';
import { ImportedLog } from './imported-log.js';
import { measureFile } from './records.js';
import { Skipped } from './skipped.js';
import { Transcript } from './transcript.js';

const MAX_NAME_LENGTH = 200;

const optionsSchema = z
  .strictObject({
    ...sessionHeaderSchema.pick({ sessionId: true, owner: true }).shape,
    cwd: createSessionOptionsSchema.shape.cwd,
    metadata: createSessionOptionsSchema.shape.metadata,
    name: z.string().max(MAX_NAME_LENGTH),
  })
  .partial();

function noMessagesError({ name }: IFormat, skipped: Skipped): Error {
  const [first] = skipped.list();
  const example = first ? ` (first skipped: ${first.what}, at ${first.firstAt})` : '';

  const message = `The file was read as "${name}" and has no message that can be imported${example}.`;
  return createError('invalid_argument', `${message} Check that it is the right file, and is whole.`);
}

async function* writesFrom(
  source: TImportSource,
  format: IFormat,
  transcript: Transcript,
  name: string | undefined,
): AsyncGenerator<ICommitWrite> {
  const { log, skipped } = transcript;
  const reader = await format.start(transcript, source);

  for await (const { at, value } of format.records(source)) {
    skipped.at = at;
    transcript.setTime(value?.timestamp);

    if (value) reader.take({ at, value });
    else skipped.addUnreadable('record that is cut off or is not a JSON object');
    yield* log.takeWrites();
  }

  reader.finish?.();
  transcript.flush();

  const isEmptySession = format.name === 'bundle' && skipped.list().length === 0;
  if (log.counts.messages === 0 && !isEmptySession) throw noMessagesError(format, skipped);

  log.finish(name ?? (transcript.name && previewOf(transcript.name, MAX_NAME_LENGTH)));
  yield* log.takeWrites();
}

/**
 * Makes a new session from a bundle or another program's transcript, whole or not at all. It brings the conversation
 * and nothing else: no settings, permissions, grants or unfinished work.
 */
export async function importSession(
  store: IInteractiveSessionStore,
  source: TImportSource,
  options: IImportOptions = {},
): Promise<IImportReport> {
  const given = parseArgument(optionsSchema, options, 'import options');
  const { sessionId = randomUUID(), owner = APP_PRINCIPAL, cwd, metadata = {}, name } = given;
  const header = { formatVersion: FORMAT_VERSION, sessionId, createdAt: Date.now(), owner, cwd, metadata };

  const format = await detectFormat(source);
  const isBundle = format.name === 'bundle';
  await measureFile(source, format.layout, isBundle);

  const log = new ImportedLog(header);
  const skipped = new Skipped(!isBundle);

  const writer = await store.create(header, writesFrom(source, format, new Transcript(log, skipped), name));
  await writer.close();

  return {
    sessionId,
    format: format.name,
    ...log.counts,
    messagesOnBranch: log.settle().messages.length,
    files: log.files.size,
    skipped: skipped.list(),
  };
}
