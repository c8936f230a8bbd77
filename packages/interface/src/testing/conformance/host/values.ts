import { assertEqual, assertRejects } from '../suite.js';
import type { THostCases } from './context.js';
import { BUDGET, COUNT, SAY } from './model-and-tools.js';

/** The cases for `ISessionValues`. */
export const valueCases: THostCases = {
  'a value has its default until it is set, by definition or by name, in one session': async ({ create, open }) => {
    const { session, sessionId } = await create();
    assertEqual([session.getValue(COUNT), session.getValue(BUDGET.name)], [0, 5], 'the defaults');

    await session.setValue(COUNT, 7);
    await session.setValue(BUDGET.name, 9);
    assertEqual([session.getValue(COUNT.name), session.getValue(BUDGET)], [7, 9], 'the values');
    assertEqual((await create()).session.getValue(COUNT), 0, 'the value in another session');

    await session.shutdown();
    const later = (await open(sessionId)).session;
    assertEqual([later.getValue(COUNT), later.getValue(BUDGET)], [7, 9], 'the values after opening again');
  },

  'an extension sees what a caller set': async ({ create }) => {
    const { session, waitFor } = await create();
    await session.setValue(COUNT, 3);
    await session.send(SAY.announce);

    assertEqual((await waitFor('extension_event')).data, { count: 3 }, 'what the extension read');
  },

  'a value that does not fit its schema, or is not declared, is refused': async ({ create }) => {
    const { session } = await create();

    await assertRejects(session.setValue(COUNT.name, 'seven'), 'invalid_argument', 'a value of the wrong type');
    await assertRejects(session.setValue('unknown', 1), 'invalid_argument', 'setting an undeclared value');
    await assertRejects(() => session.getValue('unknown'), 'invalid_argument', 'reading an undeclared value');
    assertEqual(session.getValue(COUNT), 0, 'the value');
  },
};
