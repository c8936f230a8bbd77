import { LIMITS } from '@holdfast/interface/session';
import { UsageError } from '../program/exit.js';
import { note } from '../terminal/output.js';

const REMINDER_MS = 3000;

/** No character that counts once towards the limit takes more than three bytes. */
const MAX_BYTES = LIMITS.inputLength * 3;

const ADVICE = 'Save it to a file, and name that in the prompt.';

async function readBytes(): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;

  const reminder = setTimeout(
    () => note('Waiting for standard input to end. If there is none, add "< /dev/null".'),
    REMINDER_MS,
  );

  try {
    for await (const chunk of process.stdin) {
      chunks.push(chunk);
      size += chunk.length;
      if (size > MAX_BYTES) break;
    }
  } finally {
    clearTimeout(reminder);
  }

  return Buffer.concat(chunks);
}

function encodingOf(bytes: Buffer): string {
  const mark = bytes.toString('hex', 0, 2);
  if (mark === 'fffe') return 'utf-16le';
  return mark === 'feff' ? 'utf-16be' : 'utf-8';
}

/** The prompt and then the piped input, or nothing if both are blank. */
export async function readInput(prompt: string): Promise<string | undefined> {
  const bytes = process.stdin.isTTY ? Buffer.alloc(0) : await readBytes();
  const piped = new TextDecoder(encodingOf(bytes)).decode(bytes);
  const input = [prompt, piped].filter((text) => text.trim() !== '').join('\n\n');

  if (bytes.length > MAX_BYTES || input.length > LIMITS.inputLength) {
    throw new UsageError(`The input is longer than ${LIMITS.inputLength} characters. ${ADVICE}`);
  }
  if (piped.includes('\0')) throw new UsageError(`The piped input is not text. ${ADVICE}`);

  return input === '' ? undefined : input;
}
