import type { TJsonObject } from '@holdfast/interface/session';
import { validatorOf } from '@holdfast/interface/tool';
import type { z } from 'zod';

/** A validator for a schema that is in the log. Nobody can mend that any more, so a part that cannot be read holds no work up. */
export function storedValidator(schema: TJsonObject, what: string): z.ZodType {
  return validatorOf(schema, what, { skipUnreadable: true });
}
