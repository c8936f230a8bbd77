import { SESSION_CAPABILITY_MEMBER_KEYS, sessionFromLink } from '@holdfast/interface/session';
import {
  createSessionCapabilityHost,
  createTestInteractiveSession,
  createTestSessionCapabilityHost,
  createTestSessionHost,
  readSessionCapability,
} from '@holdfast/interface/session/testing';
import { describe, expect, it } from 'vitest';

const MEMBERS = Object.values(SESSION_CAPABILITY_MEMBER_KEYS).flat();

function isAsynchronous(session, name) {
  try {
    const result = session[name](() => {});
    void Promise.allSettled([result]);
    return result instanceof Promise;
  } catch {
    return false;
  }
}

describe('the session double', () => {
  it('has every member, and each is asynchronous only if a real one is', async () => {
    const real = await sessionFromLink(await createTestSessionHost().createSession());
    const double = createTestInteractiveSession();
    const shapeOf = (session) => MEMBERS.map((name) => [name, typeof session[name], isAsynchronous(session, name)]);

    expect(shapeOf(double)).toEqual(shapeOf(real));
  });

  it('has its own id, does nothing, and settles every handle', async () => {
    const session = createTestInteractiveSession();
    const before = session.getState();
    expect(session.getSessionId()).not.toBe(createTestInteractiveSession().getSessionId());

    await session.rename('Ignored');
    const [first, second] = [await session.submit('Hi'), await session.submit('Hi')];
    await session[Symbol.asyncDispose]();

    expect(first.turnId).not.toBe(second.turnId);
    expect(await first.completed).toMatchObject({ turnId: first.turnId, response: '', stopReason: 'completed' });
    expect(await (await session.getTurn('any')).completed).toMatchObject({ turnId: 'any' });
    expect(await session.readHistory()).toEqual({ entries: [], messages: [] });
    expect(session.getState()).toBe(before);
  });

  it('takes overrides', async () => {
    const released = [];
    const session = createTestInteractiveSession({
      getSessionId: () => 'mine',
      release: async () => void released.push(1),
    });
    await session[Symbol.asyncDispose]();

    expect([session.getInfo().sessionId, released]).toEqual(['mine', [1]]);
  });

  it('emits events, which the reads and prompt listeners follow', () => {
    const session = createTestInteractiveSession();
    const heard = [];
    session.on('user_message', (event) => heard.push(event.text));
    session.on('text_delta', (event) => heard.push(event.text));
    session.onPrompt((prompt) => heard.push(prompt.question));

    session.emit({ type: 'user_message', message: { id: 'm', role: 'user', content: [{ type: 'text', text: 'Hi' }] } });
    session.emit({ type: 'text_delta', turnId: 't', messageId: 'r', attempt: 1, offset: 0, text: 'Hel' });
    session.emit({ type: 'ask_request', promptId: 'p', question: 'Why?' });

    expect(heard).toEqual(['Hi', 'Hel', 'Why?']);
    expect(session.getState()).toMatchObject({ seq: 2, reply: { text: 'Hel' }, prompts: [{ promptId: 'p' }] });
  });
});

describe('the capability host', () => {
  class Values {
    #stored = 1;
    getValue() {
      return this.#stored;
    }
    async setValue(_name, value) {
      this.#stored = value;
    }
  }

  it('has the members of its slices, and no others', async () => {
    const values = new Values();
    const host = createSessionCapabilityHost({ values, events: createTestInteractiveSession() });
    await host.setValue('count', 2);

    expect(host.getValue('count')).toBe(2);
    expect(host).not.toHaveProperty('submit');
    expect(readSessionCapability(host, 'values').value).toBe(values);
    expect(readSessionCapability(host, 'turnControl')).toEqual({ provided: false });
    expect(createTestSessionCapabilityHost).toBe(createSessionCapabilityHost);
  });

  it('finds every slice in a whole session', () => {
    const session = createTestInteractiveSession();

    for (const key of Object.keys(SESSION_CAPABILITY_MEMBER_KEYS)) {
      expect(readSessionCapability(session, key)).toEqual({ provided: true, value: session });
    }
  });

  it('refuses an unknown or incomplete slice', () => {
    expect(() => createSessionCapabilityHost({ valeus: new Values() })).toThrow('no session slice "valeus"');
    expect(() => createSessionCapabilityHost({ values: { getValue() {} } })).toThrow('has no setValue');
    expect(() => readSessionCapability({}, 'constructor')).toThrow('no session slice');
  });
});
