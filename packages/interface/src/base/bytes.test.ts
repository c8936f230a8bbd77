import { expect, it } from 'vitest';
import { fromBase64 } from '../session/index.js';

it.each(['a', 'a=b', '!!!!', '\ud800'])('refuses %j as base64 with a coded error', (text) => {
  expect(() => fromBase64(text)).toThrow(expect.objectContaining({ code: 'invalid_argument' }));
});
