/** How the sessions of the server measure stream, and how many clients watch each. */
export const STREAMING = { deltaIntervalMs: 100, startSpreadMs: 2000, watchersPerSession: 2 };

/** Milliseconds on a clock that all the processes of a machine share. */
export function sharedNow(): number {
  return Number(process.hrtime.bigint()) / 1e6;
}

/** The text of a delta that says when it was due. */
export function stampOf(dueAt: number): string {
  return `${dueAt.toFixed(2)} `;
}

/** When each delta in some text was due. */
export function stampsIn(text: string): number[] {
  return text.trim().split(' ').map(Number);
}
