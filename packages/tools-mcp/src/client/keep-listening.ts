import { setTimeout as wait } from 'node:timers/promises';
import type { Client, McpSubscription } from '@modelcontextprotocol/client';

const RETRY_MS = 5000;

/**
 * Subscribes to changes of the tools again whenever the subscription ends, at most once in five seconds, until the signal
 * fires. A change may have been missed meanwhile, which is what `onResumed` is for.
 */
export async function keepListening(client: Client, signal: AbortSignal, onResumed: () => void): Promise<void> {
  let subscription: McpSubscription | undefined = client.autoOpenedSubscription;
  if (!subscription) return;

  for (let pause: Promise<unknown> | undefined; ; pause = wait(RETRY_MS, undefined, { signal, ref: false })) {
    await Promise.allSettled([subscription?.closed, pause]);
    if (signal.aborted) return;

    // A server that is away is reported by the next call to it.
    subscription = await client.listen({ toolsListChanged: true }, { signal }).catch(() => undefined);
    if (subscription) onResumed();
  }
}
