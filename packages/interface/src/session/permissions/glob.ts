/** An escaped character, `**` with or without a slash after it, `*`, or any other character. */
const TOKEN = /\\[\\*]|\*\*\/?|./gs;

/** Makes a text into a pattern that matches only that text. */
export function escapeGlob(text: string): string {
  return text.replace(/[\\*]/g, '\\$&');
}

/** Given where the pattern so far can end in the text, finds where it can end with one more token. */
function advance(ends: boolean[], token: string, text: string, kind: 'path' | 'text'): boolean[] {
  const literal = token.at(-1);
  if (!token.startsWith('*')) return ends.map((_, end) => ends[end - 1] === true && text[end - 1] === literal);

  const staysInFolder = kind === 'path' && token === '*';
  let isReached = false;

  return ends.map((couldEnd, end) => {
    const followsSlash = text[end - 1] === '/';
    const wasReached = isReached && !(staysInFolder && followsSlash);
    isReached = wasReached || couldEnd;

    if (token !== '**/') return isReached;
    return (wasReached && followsSlash) || (couldEnd && kind === 'path');
  });
}

/**
 * Matches a whole text. In a `path`, `*` stays within a folder and `**` crosses folders; otherwise both match
 * anything. A backslash escapes `*` and itself. There is no backtracking, so no pattern can make it hang.
 */
export function matchesGlob(pattern: string, text: string, kind: 'path' | 'text'): boolean {
  if (!/[\\*]/.test(pattern)) return pattern === text;

  let ends = Array.from({ length: text.length + 1 }, (_, end) => end === 0);
  for (const [token] of pattern.matchAll(TOKEN)) {
    ends = advance(ends, token, text, kind);
    if (!ends.includes(true)) return false;
  }
  return ends[text.length] === true;
}
