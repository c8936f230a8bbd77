/** Whether an error is from the operating system and has one of these codes. */
export function hasCode(error: unknown, ...codes: string[]): boolean {
  return typeof error === 'object' && error !== null && 'code' in error && codes.some((code) => code === error.code);
}

/** For a promise's `catch`: these codes become `undefined`, and any other failure is thrown again. */
export function undefinedOn(...codes: string[]): (error: unknown) => undefined {
  return (error) => {
    if (hasCode(error, ...codes)) return undefined;
    throw error;
  };
}
