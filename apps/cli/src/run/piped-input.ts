import { LIMITS } from '@holdfast/interface/session';
import { decodeText, READABLE_ENCODINGS } from '../program/decode-text.js';
import { UsageError } from '../program/exit.js';
import { note } from '../terminal/output.js';

const REMINDER_MS = 3000;

/** No character that counts once towards the limit takes more than three bytes. */
const MAX_BYTES = LIMITS.inputLength * 3;

const ADVICE = 'Save it to a file, and name that in the prompt.';
const TOO_LONG = `The input is longer than ${LIMITS.inputLength} characters. ${ADVICE}`;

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

async function readPiped(): Promise<string> {
  const bytes = await readBytes();
  if (bytes.length > MAX_BYTES) throw new UsageError(TOO_LONG);

  const decoded = decodeText(bytes);
  // Where line endings differ, as in a diff that changes them, they are part of what is said.
  if ('text' in decoded) return /(?<!\r)\n/.test(decoded.text) ? decoded.text : decoded.text.replaceAll('\r\n', '\n');

  const problem = `The piped input is not text: line ${decoded.invalidLine} is not ${READABLE_ENCODINGS}`;
  throw new UsageError(`${problem}. ${ADVICE}`);
}

/** The prompt and then the piped input, or nothing if both are blank. */
export async function readInput(prompt: string): Promise<string | undefined> {
  const piped = process.stdin.isTTY ? '' : await readPiped();
  const input = [prompt, piped].filter((text) => text.trim() !== '').join('\n\n');
  if (input.length > LIMITS.inputLength) throw new UsageError(TOO_LONG);

  return input === '' ? undefined : input;
}
