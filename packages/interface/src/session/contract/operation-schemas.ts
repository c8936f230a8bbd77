import { z } from 'zod';
import { idSchema } from '../../base/ids.js';
import { jsonSchema } from '../../base/json.js';
import { LIMITS } from '../../base/limits.js';
import { isBlank } from '../../base/text.js';
import { messageSchema } from '../log/messages.js';
import { turnOutcomeSchema } from '../log/turns.js';

export const none = z.strictObject({});
export const nothing = z.null();
export const driverId = idSchema.optional();
export const input = z.string().max(LIMITS.inputLength);
export const boundedJson = jsonSchema.refine((value) => JSON.stringify(value).length <= LIMITS.jsonLength, {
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

export const message = {
  input,
  attachments: z.array(attachmentSchema).max(LIMITS.attachmentCount).optional(),
  driverId,
};
export const saysSomething = z.refine<{ input: string; attachments?: unknown[] }>(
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
