import { createManualClock } from '@holdfast/interface/session/testing';
import { describe, expect, it } from 'vitest';

describe('the manual clock', () => {
  it('fires due timers in order, each at its own time, and leaves the rest', async () => {
    const clock = createManualClock(1000);
    const fired = [];
    for (const [name, delay] of Object.entries({ late: 30, first: 10, second: 10, never: 51 })) {
      clock.setTimer(() => fired.push([name, clock.now()]), delay);
    }

    await clock.advance(50);

    expect(fired).toEqual([
      ['first', 1010],
      ['second', 1010],
      ['late', 1030],
    ]);
    expect(clock.now()).toBe(1050);
    expect(clock.pendingTimers()).toEqual([{ at: 1051, delayMs: 51 }]);
  });

  it('lets promises settle between timers, so that a loop of waits runs through', async () => {
    const clock = createManualClock(0);
    const times = [];
    void (async () => {
      for (let round = 0; round < 3; round++) {
        for (let step = 0; step < 100; step++) await Promise.resolve();
        await new Promise((resolve) => clock.setTimer(resolve, 10));
        times.push(clock.now());
      }
    })();

    await clock.advance(30);

    expect(times).toEqual([10, 20, 30]);
  });

  it('never fires a cancelled timer, and never goes back for an overdue one', async () => {
    const clock = createManualClock(100);
    const fired = [];
    const cancel = clock.setTimer(() => fired.push('cancelled'), 5);
    clock.setTimer(cancel, 5 - 1);
    clock.setTimer(() => fired.push(clock.now()), -50);

    await clock.advance(10);

    expect(fired).toEqual([100]);
  });

  it('waits until a matching timer is set', async () => {
    const clock = createManualClock(0);
    clock.setTimer(() => {}, 5);
    const waiting = clock.waitForTimer((timer) => timer.delayMs > 100);
    clock.setTimer(() => {}, 200);

    expect(await waiting).toEqual({ at: 200, delayMs: 200 });
    expect(await clock.waitForTimer()).toEqual({ at: 5, delayMs: 5 });
  });

  it.each([-1, Number.NaN, Infinity])('refuses to advance by %s', async (ms) => {
    await expect(createManualClock().advance(ms)).rejects.toMatchObject({ code: 'invalid_argument' });
  });
});
