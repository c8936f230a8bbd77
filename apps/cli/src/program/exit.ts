/** The exit codes. After a signal it is 128 and the signal's number, as in a shell. */
export const EXIT = { success: 0, failure: 1, usage: 2, SIGHUP: 129, SIGINT: 130, SIGTERM: 143 } as const;

/** What a command ends with. */
export type TExitCode = (typeof EXIT)[keyof typeof EXIT];

/** The command was given wrong flags, arguments or settings. The message says what to give instead. */
export class UsageError extends Error {}
