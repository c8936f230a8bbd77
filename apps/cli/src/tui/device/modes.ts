const MARK_PASTES = '\u001b[?2004h';
const UNMARK_PASTES = '\u001b[?2004l';
const SHOW_CURSOR = '\u001b[?25h';

/** Takes over the terminal until the returned function is called, or the process exits for any reason. */
export function enterRawMode(): () => void {
  const { stdin, stdout } = process;

  function restore(): void {
    process.off('exit', restore);
    if (stdout.writable) stdout.write(UNMARK_PASTES + SHOW_CURSOR);
    if (stdin.readable) stdin.setRawMode(false);
  }

  stdin.setRawMode(true);
  stdout.write(MARK_PASTES);
  process.on('exit', restore);
  return restore;
}

/** Takes what anything writes to standard error, which would tear the screen, until the returned function is called. */
export function divertStandardError(onText: (text: string) => void): () => void {
  const { write } = process.stderr;

  process.stderr.write = (chunk: string | Uint8Array, ...rest: unknown[]): boolean => {
    onText(Buffer.from(chunk).toString());

    const done = rest.at(-1);
    if (typeof done === 'function') done();
    return true;
  };

  return () => {
    process.stderr.write = write;
  };
}
