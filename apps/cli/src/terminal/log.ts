import { messageOf } from '@holdfast/interface/session';
import { note } from './output.js';

/** Writes a line of a server's log, with the time, to standard error. */
export function log(text: string): void {
  note(`${new Date().toISOString()} ${text}`);
}

/** Logs a failure that no caller is told about. */
export function logFailure(error: unknown): void {
  log(`! ${messageOf(error)}`);
}
