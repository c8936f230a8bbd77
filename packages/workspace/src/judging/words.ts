import type { CommandArgument, WordPart } from 'unbash';

/** One word of a command. */
export interface IWord {
  /** The word without its quotes. Expansions stay as they were written. */
  value: string;
  /** The word in one standard spelling, which keeps `a b` and `'a b'` apart. */
  text: string;
  /** Whether the program gets exactly `value`, whatever the variables and the files are. */
  isFixed: boolean;
}

function isFixedPart(part: WordPart): boolean {
  if (part.type === 'DoubleQuoted') return part.parts.every(isFixedPart);

  // Bash ends such a string at a NUL, and the grammar does not.
  if (part.type === 'AnsiCQuoted') return !part.value.includes('\0');
  return part.type === 'Literal' || part.type === 'SingleQuoted';
}

function quote(value: string): string {
  return /^[\p{L}\p{N}_@%+=:,./^-][\p{L}\p{N}_@%+=:,./^~-]*$/u.test(value) || value === '[' || value === ']'
    ? value
    : `'${value.replaceAll("'", "'\\''")}'`;
}

/** Reads a word of the syntax tree. */
export function readWord(node: CommandArgument): IWord {
  if (node.type === 'Assignment') return { value: node.text, text: node.text, isFixed: false };

  const isFixed = !node.text.startsWith('~') && (node.parts ?? []).every(isFixedPart);
  return { value: node.value, text: isFixed ? quote(node.value) : node.text, isFixed };
}

/** The name of a command's program, without its folder. */
export function programOf([name]: readonly IWord[]): string {
  return name?.value.split('/').at(-1) ?? '';
}

/** A command as allow rules and grants see it. */
export function formatCommand(words: readonly IWord[]): string {
  // Without quotes, a program with such a name would pass for an assignment.
  const looksAssigned = (word: IWord, index: number): boolean => index === 0 && /^\w+\+?=/.test(word.text);
  return words.map((word, index) => (looksAssigned(word, index) ? `'${word.text}'` : word.text)).join(' ');
}

/** The spellings of a command that deny and ask rules see: also without quotes, and without the program's folder. */
export function spellCommand(words: readonly IWord[]): string[] {
  const values = words.map(({ value }) => value);
  const texts = words.map(({ text }) => text);
  const program = programOf(words);

  return [texts, values, texts.with(0, program), values.with(0, program)].map((parts) => parts.join(' '));
}
