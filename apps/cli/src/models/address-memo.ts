import { defineValue, type IExtension } from '@holdfast/interface/session';
import { z } from 'zod';

/** The provider that `--base-url` last pointed elsewhere. The address is not kept: a session must not steer a key. */
export const redirectedProvider = defineValue({
  name: 'cli-redirected-provider',
  schema: z.string().nullable(),
  default: null,
  scope: 'branch',
});

/** Notes the use of `--base-url`, so that a conversation held with a proxy never goes on with the vendor unasked. */
export function addressMemo(provider: string | null): IExtension {
  return {
    name: 'cli-address-memo',
    hooks: {
      async beforeTurn(_turn, context): Promise<void> {
        if (context.getValue(redirectedProvider) !== provider) await context.setValue(redirectedProvider, provider);
      },
    },
  };
}
