import { z } from 'zod';
import { sessionIdSchema } from '../../base/ids.js';
import type { IUiIntentEvent } from '../contract/events.js';

const choiceSchema = z.object({ line: z.string(), label: z.string(), isCurrent: z.boolean().optional() });

const builtInIntentSchema = z.discriminatedUnion('intent', [
  z.object({ intent: z.literal('pick'), data: z.object({ title: z.string(), choices: z.array(choiceSchema) }) }),
  z.object({ intent: z.literal('switch_session'), data: z.object({ sessionId: sessionIdSchema }) }),
]);

/** What the built-in commands ask of a surface: to offer choices and run the `line` of one, or to go to a session. */
export type TBuiltInIntent = z.infer<typeof builtInIntentSchema>;

/** A `ui_intent` event with its data typed, unless it is some extension's own. */
export function readBuiltInIntent(event: IUiIntentEvent): TBuiltInIntent | undefined {
  return builtInIntentSchema.safeParse(event).data;
}
