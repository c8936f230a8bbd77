import { entrySchema } from '@holdfast/interface/log';
import { expect, it } from 'vitest';
import { factsIn, RELEASES } from './releases.fixture.js';

// The other tests show that these facts are what the stores hold. A new type needs only a new release's folder.
it.each(['file', 'encrypted', 'postgres'])('has every type of entry in the %s store of some release', (part) => {
  const sessions = RELEASES.flatMap((release) => Object.values(factsIn(release, part)));
  const stored = new Set(sessions.flatMap(({ history }) => history.map(({ type }) => type)));

  // `hidden` stands in for an entry on its way to a chat caller, and is never stored.
  expect(stored.add('hidden')).toEqual(new Set(entrySchema.options.map(({ shape }) => shape.type.value)));
});
