import { z } from 'zod';
import { createError, parseArgument } from '../../base/errors.js';
import { idSchema, nameSchema } from '../../base/ids.js';
import { jsonSchema } from '../../base/json.js';
import { LIMITS } from '../../base/limits.js';
import { isBlank } from '../../base/text.js';
import { blobHashSchema } from '../../model/content.js';
import { entrySchema } from '../log/entries.js';
import { messageSchema, turnSourceSchema } from '../log/messages.js';
import { permissionAnswerSchema } from '../log/prompts.js';
import { PERMISSION_MODES, type TPermissionMode } from '../log/settings.js';
import { peerTurnContextSchema, turnOutcomeSchema } from '../log/turns.js';
import { settingsOf } from '../state/settings.js';
import type { ISessionState } from '../state/state.js';

/** What a caller may do, from least to most. `admin` covers whatever gets round approval. */
export const ACCESS_LEVELS = ['observe', 'drive', 'admin'] as const;

/** What a caller may do. */
export type TAccess = (typeof ACCESS_LEVELS)[number];

/** Whether one level of access covers another. */
export function hasAccess(held: TAccess, needed: TAccess): boolean {
  return ACCESS_LEVELS.indexOf(held) >= ACCESS_LEVELS.indexOf(needed);
}

/** Whether a mode lets more run unasked than another does. */
export function isLooserMode(mode: TPermissionMode, than: TPermissionMode): boolean {
  return PERMISSION_MODES.indexOf(mode) > PERMISSION_MODES.indexOf(than);
}

/** A row of the operation table. */
export interface IOperation<TArgs extends z.ZodType = z.ZodType, TResult extends z.ZodType = z.ZodType> {
  summary: string;
  args: TArgs;
  result: TResult;
  /** The least access that any call needs. */
  access: TAccess;
  /** Whether this call needs `admin` all the same. */
  needsAdmin?(args: z.output<TArgs>, state: ISessionState): boolean;
}

function operation<TArgs extends z.ZodType, TResult extends z.ZodType>(
  row: IOperation<TArgs, TResult>,
): IOperation<TArgs, TResult> {
  return row;
}

const none = z.strictObject({});
const nothing = z.null();
const driverId = idSchema.optional();
const input = z.string().max(LIMITS.inputLength);
const boundedJson = jsonSchema.refine((value) => JSON.stringify(value).length <= LIMITS.jsonLength, {
  message: `must be at most ${LIMITS.jsonLength} characters of JSON`,
  when: ({ issues }) => issues.length === 0,
});

/** A file on its way into a session. */
export const attachmentSchema = z.strictObject({
  mediaType: z.string().regex(/^[\w.+-]+\/[\w.+-]+$/, 'must be a media type such as image/png'),
  /** The bytes, as base64. */
  data: z
    .string()
    .max(Math.ceil(LIMITS.attachmentBytes / 3) * 4, `must be at most ${LIMITS.attachmentBytes} bytes`)
    .refine((data) => data.length % 4 === 0 && !/[^A-Za-z0-9+/]/.test(data.replace(/==?$/, '')), 'must be base64'),
  name: z.string().max(1024).optional(),
});

const message = { input, attachments: z.array(attachmentSchema).max(LIMITS.attachmentCount).optional(), driverId };
const saysSomething = z.refine<{ input: string; attachments?: unknown[] }>(
  (args) => !isBlank(args.input) || Boolean(args.attachments?.length),
  { path: ['input'], message: 'must not be blank, unless there is an attachment' },
);

/** Where a turn stands. A dropped turn has ended, and was never stored. */
export const turnStatusSchema = z.discriminatedUnion('status', [
  z.object({ status: z.enum(['queued', 'running']), turnId: z.string() }),
  z.object({
    status: z.literal('ended'),
    turnId: z.string(),
    outcome: turnOutcomeSchema,
    messages: z.array(messageSchema),
  }),
]);

/** Where a turn stands. */
export type TTurnStatus = z.infer<typeof turnStatusSchema>;

/** Every request that can be made of a session. Transports are made from this table, and name no row of it. */
export const OPERATIONS = {
  rename: operation({
    summary: 'Give the session a name',
    args: z.strictObject({ name: z.string().trim().min(1).max(200) }),
    result: nothing,
    access: 'drive',
  }),
  setCwd: operation({
    summary: 'Move the session to another working directory',
    args: z.strictObject({ cwd: z.string().min(1).max(4096) }),
    result: nothing,
    access: 'admin',
  }),
  shutdown: operation({
    summary: 'Abort the running turn, cancel the queue and release the store',
    args: none,
    result: nothing,
    access: 'drive',
  }),

  submit: operation({
    summary: 'Store a turn, to run after those before it',
    args: z
      .strictObject({
        ...message,
        turnId: idSchema.optional(),
        source: turnSourceSchema.optional(),
        coalesceKey: idSchema.optional(),
        maxTicks: z.int().positive().optional(),
        peer: peerTurnContextSchema.optional(),
      })
      .check(saysSomething),
    result: turnStatusSchema,
    access: 'drive',
  }),
  inject: operation({
    summary: 'Steer the running turn',
    args: z.strictObject(message).check(saysSomething),
    result: z.object({ turnId: z.string(), messageId: z.string() }),
    access: 'drive',
  }),
  getTurn: operation({
    summary: 'Find where a turn stands, and its outcome if it has ended',
    args: z.strictObject({ turnId: idSchema }),
    result: turnStatusSchema,
    access: 'observe',
  }),
  abort: operation({
    summary: 'Stop the running turn, or the named turn wherever it is',
    args: z.strictObject({ turnId: idSchema.optional() }),
    result: nothing,
    access: 'drive',
  }),
  updateTurn: operation({
    summary: 'Change the text of a waiting turn',
    args: z.strictObject({ turnId: idSchema, input }).check(saysSomething),
    result: nothing,
    access: 'drive',
  }),
  cancelTurn: operation({
    summary: 'Cancel a waiting turn',
    args: z.strictObject({ turnId: idSchema }),
    result: nothing,
    access: 'drive',
  }),
  cancelQueue: operation({ summary: 'Cancel every waiting turn', args: none, result: nothing, access: 'drive' }),
  answerCall: operation({
    summary: 'Give a suspended call the outcome of the turn that it waits for',
    args: z.strictObject({ callId: idSchema, turnId: idSchema, outcome: turnOutcomeSchema }),
    result: nothing,
    access: 'drive',
  }),

  readHistory: operation({
    summary: 'Read a page of the log, going back from its end',
    args: z.strictObject({ before: z.int().positive().optional(), limit: z.int().min(1).max(10_000).optional() }),
    result: z.object({ entries: z.array(entrySchema), before: z.int().optional() }),
    access: 'observe',
  }),
  readBlob: operation({
    summary: 'Read an attachment, as base64',
    args: z.strictObject({ hash: blobHashSchema }),
    result: z.object({ data: z.string() }),
    access: 'observe',
  }),

  resolvePermission: operation({
    summary: 'Answer a permission request',
    args: z.strictObject({ promptId: idSchema, answer: permissionAnswerSchema, reason: input.optional(), driverId }),
    result: nothing,
    access: 'drive',
  }),
  resolveAsk: operation({
    summary: 'Answer a question, or dismiss it with null',
    args: z.strictObject({ promptId: idSchema, answer: boundedJson, driverId }),
    result: nothing,
    access: 'drive',
  }),
  setPermissionMode: operation({
    summary: 'Change which calls run without asking',
    args: z.strictObject({ mode: z.enum(PERMISSION_MODES) }),
    result: nothing,
    access: 'drive',
    needsAdmin: ({ mode }, state) => isLooserMode(mode, settingsOf(state).permissionMode),
  }),
  clearSessionAllowedTools: operation({
    summary: 'Take back everything that allow-session granted',
    args: none,
    result: nothing,
    access: 'drive',
  }),

  setValue: operation({
    summary: 'Set a declared value',
    args: z.strictObject({ name: nameSchema, value: boundedJson }),
    result: nothing,
    access: 'drive',
    needsAdmin: ({ name }, state) =>
      state.ledger.setup.values.some((value) => value.name === name && value.access === 'admin'),
  }),
};

/** The name of an operation. */
export type TOperationName = keyof typeof OPERATIONS;

/** An operation's arguments, by name. */
export type TOperationArgs<TName extends TOperationName> = z.output<(typeof OPERATIONS)[TName]['args']>;

/** What an operation gives back. */
export type TOperationResult<TName extends TOperationName> = z.output<(typeof OPERATIONS)[TName]['result']>;

/** Throws `unknown_operation` unless the table has this name. */
export function assertOperationName(name: string): asserts name is TOperationName {
  if (Object.hasOwn(OPERATIONS, name)) return;
  throw createError('unknown_operation', `There is no operation ${JSON.stringify(name)}. Check its spelling.`);
}

/** Validates an operation's arguments, or throws `invalid_argument` or `too_large`. */
export function parseOperationArgs<TName extends TOperationName>(name: TName, args: unknown): TOperationArgs<TName> {
  assertOperationName(name);
  const row: IOperation = OPERATIONS[name];
  return parseArgument(row.args, args, `arguments for ${name}`) as TOperationArgs<TName>;
}

/** The access that one call of an operation needs. */
export function accessNeeded<TName extends TOperationName>(
  name: TName,
  args: TOperationArgs<TName>,
  state: ISessionState,
): TAccess {
  const row: IOperation = OPERATIONS[name];
  return row.needsAdmin?.(args, state) ? 'admin' : row.access;
}
