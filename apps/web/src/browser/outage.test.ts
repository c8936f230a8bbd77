import { NodeSessionStore } from '@holdfast/store-file';
import { expect, vi } from 'vitest';
import { box, eventually, scratchFolder, see, startScene, test } from './browser.fixture.js';

test('a message that meets a failing store is said to wait, and is then taken once', async () => {
  const store = new NodeSessionStore(scratchFolder());
  const create = vi.spyOn(store, 'create');
  const { openTab, session, model } = await startScene(['Stored at last'], { store, onError: vi.fn() });
  const page = await openTab();
  await box(page).fill('Hello');

  const writer = await create.mock.results[0].value;
  const faults = [vi.spyOn(writer, 'append'), vi.spyOn(store, 'open')];
  for (const fault of faults) fault.mockRejectedValue(new Error('No space left'));

  await box(page).press('Enter');
  await see(page, 'may not be stored yet');
  expect([await box(page).inputValue(), model.requests]).toEqual(['Hello', []]);

  for (const fault of faults) fault.mockRestore();
  await see(page, 'Stored at last');
  await eventually(() => box(page).inputValue()).toBe('');
  await eventually(() => page.getByRole('alert').count()).toBe(0);
  expect(session.getMessages().map(({ role }) => role)).toEqual(['user', 'assistant']);
});
