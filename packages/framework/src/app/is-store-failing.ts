import type { IOngoingFailure } from '@holdfast/interface/session';

const BENEFIT_OF_DOUBT_MS = 30_000;
const FEWEST_FOR_AN_OUTAGE = 3;

/**
 * Whether some sessions' failures show that the store fails as a whole. A log or two that go on failing by themselves do
 * not, or one bad file would take every server that tries it out of service.
 */
export function isStoreFailing(failures: readonly IOngoingFailure[], now: number): boolean {
  const ofStore = failures.filter(({ error }) => error.code === 'store_failed');
  const sessionCount = new Set(ofStore.map(({ sessionId }) => sessionId)).size;
  return sessionCount >= FEWEST_FOR_AN_OUTAGE || ofStore.some(({ since }) => now - since < BENEFIT_OF_DOUBT_MS);
}
