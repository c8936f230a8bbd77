/** Whether a text holds nothing but white space. */
export function isBlank(text: string): boolean {
  return !/\S/.test(text);
}

/** Keeps the start and the end of a long text, says how much is missing, and never splits a character. */
export function truncateMiddle(text: string, maxLength: number): string {
  if (text.length <= maxLength) return text;

  const half = Math.floor(maxLength / 2);
  const head = text.slice(0, half).replace(/[\uD800-\uDBFF]$/, '');
  const tail = text.slice(text.length - half).replace(/^[\uDC00-\uDFFF]/, '');
  return `${head}\n[${text.length - head.length - tail.length} characters left out]\n${tail}`;
}

/** The start of a text on one line, for listings. */
export function previewOf(text: string, maxLength = 120): string {
  const start = text.trimStart().slice(0, maxLength * 4);
  const characters = [...start.replace(/\s+/g, ' ').trim()];
  const shown = characters.length > maxLength ? [...characters.slice(0, maxLength - 1), '…'] : characters;
  return shown.join('').toWellFormed();
}
