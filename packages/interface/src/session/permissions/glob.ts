/** `**` with or without a slash after it, `*`, or all the text up to the next of those. */
const TOKEN = /\*\*\/?|\*|(?:[^\\*]+|\\[\\*]?)+/g;
const ESCAPED = /\\([\\*])/g;

/** Makes a text into a pattern that matches only that text. */
export function escapeGlob(text: string): string {
  return text.replace(/[\\*]/g, '\\$&');
}

/** Holds 1 at each place in the text where the pattern so far can end. */
type TEnds = Uint8Array;

function afterLiteral(ends: TEnds, literal: string, text: string): TEnds {
  const next = new Uint8Array(ends.length);

  for (let end = 0; end + literal.length <= text.length; end++) {
    if (ends[end] === 1 && text.startsWith(literal, end)) next[end + literal.length] = 1;
  }
  return next;
}

function afterStars(ends: TEnds, token: string, text: string, kind: 'path' | 'text'): TEnds {
  const next = new Uint8Array(ends.length);
  const staysInFolder = kind === 'path' && token === '*';
  if (!staysInFolder && token !== '**/') return next.fill(1, ends.indexOf(1));

  let isReached = false;
  for (let end = 0; end <= text.length; end++) {
    const couldEnd = ends[end] === 1;
    const followsSlash = end > 0 && text[end - 1] === '/';
    const wasReached: boolean = isReached && !(staysInFolder && followsSlash);
    isReached = wasReached || couldEnd;

    if (staysInFolder ? isReached : (wasReached && followsSlash) || (couldEnd && kind === 'path')) next[end] = 1;
  }
  return next;
}

/**
 * Matches a whole text. In a `path`, `*` stays within a folder and `**` crosses folders; otherwise both match
 * anything. A backslash escapes `*` and itself. There is no backtracking, so no pattern can make it hang.
 */
export function matchesGlob(pattern: string, text: string, kind: 'path' | 'text'): boolean {
  if (!/[\\*]/.test(pattern)) return pattern === text;

  let ends: TEnds = new Uint8Array(text.length + 1).fill(1, 0, 1);
  for (const [token] of pattern.matchAll(TOKEN)) {
    const isStars = token.startsWith('*');
    ends = isStars ? afterStars(ends, token, text, kind) : afterLiteral(ends, token.replace(ESCAPED, '$1'), text);
    if (!ends.includes(1)) return false;
  }
  return ends[text.length] === 1;
}
