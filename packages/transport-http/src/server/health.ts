import { limitRepeats } from '@holdfast/interface/host';
import { createError } from '@holdfast/interface/session';
import type { IGateway } from '@holdfast/transport';
import { z } from 'zod';

/** How long one reading of the host answers every request, so that a flood of them costs the host nothing more. */
const FRESH_MS = 250;

/** A host that takes longer to say how it is counts as not ready. */
const PATIENCE_MS = 2000;

/** What an admin is told. The host's failures span all principals, so only their number is here. */
export const healthSchema = z.object({
  isReady: z.boolean(),
  dueCount: z.int().optional(),
  lateMs: z.number().optional(),
  failureCount: z.int().optional(),
});

type THealth = z.infer<typeof healthSchema>;

const NOT_READY: THealth = { isReady: false };

async function readHost({ host }: IGateway): Promise<THealth> {
  if (!host.getHealth) return { isReady: true };

  const { isReady, dueCount, lateMs, failures } = await host.getHealth();
  return { isReady, dueCount, lateMs, failureCount: failures.length };
}

/** Gives a function that says how a gateway's host is. It never rejects, and asks the host one question at a time. */
export function createHealthReader(gateway: IGateway): () => Promise<THealth> {
  const { clock } = gateway;
  const report = limitRepeats(gateway.report, clock);
  let reading = Promise.resolve(NOT_READY);
  let isUnderWay = false;
  let readAt = Number.NEGATIVE_INFINITY;

  function read(): Promise<THealth> {
    isUnderWay = true;

    return new Promise((resolve) => {
      function fail(error: unknown): void {
        report(error);
        resolve(NOT_READY);
      }

      const message = `The host did not report its health within ${PATIENCE_MS} ms, so it counts as not ready.`;
      const stopTimer = clock.setTimer(() => fail(createError('server_unavailable', message)), PATIENCE_MS);

      void readHost(gateway)
        .finally(() => {
          stopTimer();
          isUnderWay = false;
          readAt = clock.now();
        })
        .then(resolve, fail);
    });
  }

  return async () => {
    if (gateway.closing.reason) return NOT_READY;

    // The clock may have been set back.
    if (!isUnderWay && Math.abs(clock.now() - readAt) >= FRESH_MS) reading = read();
    return reading;
  };
}

/** The answer to a probe, which has no credentials and so learns nothing else. */
export function readinessResponse({ isReady }: THealth): Response {
  const init = { status: isReady ? 200 : 503, headers: { 'Cache-Control': 'no-store' } };
  return Response.json({ status: isReady ? 'ready' : 'not_ready' }, init);
}
