/** Whether an error from Node or the operating system has one of these codes. */
export function hasCode(error: unknown, ...codes: string[]): boolean {
  return typeof error === 'object' && error !== null && 'code' in error && codes.includes(String(error.code));
}

/** Like {@link hasCode}, for the error's cause. */
export function hasCauseCode(error: unknown, ...codes: string[]): boolean {
  return error instanceof Error && hasCode(error.cause, ...codes);
}
