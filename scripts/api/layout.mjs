// How the reports are laid out.

const SHORT_LINE = 80;

export const indent = (text) => text.replace(/^/gm, '  ');

/** In the order of code units, which no locale changes. */
export const sorted = (texts) => [...texts].sort();

/** Items on one line if they are short, and otherwise one to a line. */
export function block(open, items, close, separator) {
  const isUnion = separator === '|';
  const padding = open === '{' && items.length > 0 ? ' ' : '';
  const line = open + padding + items.join(isUnion ? ' | ' : `${separator} `) + padding + close;
  if ((line.length <= SHORT_LINE && !line.includes('\n')) || (isUnion && items.length === 1)) return line;

  if (isUnion) return items.map((item) => `\n${indent(`| ${item.replaceAll('\n', '\n  ')}`)}`).join('');
  return [open, ...items.map((item) => indent(item + separator)), close].join('\n');
}

/** Parts of a report, with a blank line between them and no space at the end of a line. */
export function document(parts) {
  return `${parts.join('\n\n').replace(/ +$/gm, '')}\n`;
}
