/** Where all of the arguments go. Skills know only this, since their scripts are full of `$1`. */
export const WHOLE_PLACEHOLDER = /\\?\$ARGUMENTS\b/g;

/** That, `$@`, and `$1` to `$9`. */
export const ANY_PLACEHOLDER = /\\?\$(?:ARGUMENTS\b|@|[1-9](?!\d))/g;

function splitWords(args: string): string[] {
  return [...args.matchAll(/"([^"]*)"|'([^']*)'|\S+/g)].map(([word, double, single]) => double ?? single ?? word);
}

/** Puts arguments into a text in one pass, so that they stay text. With no place for them, they follow it. */
export function fillArguments(text: string, args: string, placeholders: RegExp): string {
  const words = splitWords(args);
  let hasPlace = false;

  const filled = text.replace(placeholders, (placeholder) => {
    if (placeholder.startsWith('\\')) return placeholder.slice(1);

    hasPlace = true;
    const number = Number(placeholder.slice(1));
    return Number.isNaN(number) ? args : (words[number - 1] ?? '');
  });

  return hasPlace || args === '' ? filled : `${filled}\n\nArguments: ${args}`;
}
