import { EXIT } from '../program/exit.js';

/** Control characters other than tab and line feed, and the marks that reorder text. */
const UNSAFE = /(?![\t\n])[\p{Cc}\u202A-\u202E\u2066-\u2069]/gu;

function spellOut(text: string): string {
  return text.replace(UNSAFE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** Text that no terminal takes for a command. It is used for pipes too, as they often end at a terminal. */
export function inert(text: string): string {
  return spellOut(text.replaceAll('\r\n', '\n'));
}

function send(stream: NodeJS.WriteStream, text: string): void {
  if (stream.writable) stream.write(text);
}

/** Writes part of a result to standard output. */
export function write(text: string): void {
  send(process.stdout, inert(text));
}

/** Writes a result to standard output, and ends its line. */
export function print(text: string): void {
  write(text.endsWith('\n') ? text : `${text}\n`);
}

/** Writes one line of JSON to standard output. What is unsafe becomes a JSON escape, so nothing is lost. */
export function printJson(value: unknown): void {
  send(process.stdout, `${spellOut(JSON.stringify(value))}\n`);
}

/** Writes a line that is not a result to standard error. */
export function note(text: string): void {
  send(process.stderr, `${inert(text)}\n`);
}

/** Resolves once all that was written has been passed on, or cannot be. */
export async function flushOutputs(): Promise<void> {
  const streams = [process.stdout, process.stderr].filter((stream) => stream.writable && stream.writableLength > 0);
  await Promise.all(streams.map((stream) => new Promise((resolve) => stream.write('', resolve))));
}

/** A reader that has had enough is no failure. Any other output that is lost is one. */
export function watchOutputs(): void {
  let isReported = false;

  function onError(error: NodeJS.ErrnoException): void {
    if (error.code === 'EPIPE' || isReported) return;

    isReported = true;
    process.exitCode = EXIT.failure;
    note(`The output could not be written (${error.message}). Check where it is sent.`);
  }

  process.stdout.on('error', onError);
  process.stderr.on('error', onError);
}
