import { expect, it } from 'vitest';
import { Composer } from './composer.js';

/** The draft after these keys, with `|` for the cursor. A key in quotes is text. */
function after(keys, history = []) {
  const composer = new Composer(() => {});
  composer.history = history;

  for (const key of keys)
    composer.press(key.startsWith('"') ? { name: 'text', text: key.slice(1, -1) } : { name: key });
  return `${composer.draft.before}|${composer.draft.after}`;
}

it.each([
  [['"a👩‍👩‍👧é"', 'left', 'backspace'], 'a|é'],
  [['"a👩‍👩‍👧"', 'home', 'right', 'delete'], 'a|'],
  [['"one two "', 'ctrl+w'], 'one |'],
  [['"one\ntwo"', 'left', 'ctrl+u', 'ctrl+k'], 'one\n|'],
  [['"日本語\nab"', 'up'], '日本|語\nab'],
  [['"abc\nd"', 'up', 'end', 'down'], 'abc\nd|'],
  [['"a\\"', 'return', '"b"', 'alt+return'], 'a\nb\n|'],
  [['left', 'backspace', 'delete', 'up', 'f5'], '|'],
])('edits with %j', (keys, expected) => {
  expect(after(keys)).toBe(expected);
});

it('browses the history, and comes back to the draft', () => {
  expect(after(['"draft"', 'up', 'up', 'up'], ['new', 'old'])).toBe('old|');
  expect(after(['"draft"', 'up', 'up', 'down', 'down'], ['new', 'old'])).toBe('draft|');
});
