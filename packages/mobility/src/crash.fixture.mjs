/**
 * Calls `step` before and after every call that a move makes of a store or a writer, and between the commits that it
 * copies. A crash is a `step` that throws from some point on, or that kills the process.
 */
export function withSteps(target, step) {
  async function* stepping(writes) {
    for await (const write of writes) {
      yield write;
      step('copy');
    }
  }

  const wrap =
    (name) =>
    async (...args) => {
      step(name);
      const result = await target[name](...(name === 'receiveHandOff' ? args.with(1, stepping(args[1])) : args));

      try {
        step(name);
      } catch (error) {
        // A process that dies lets go of its locks.
        await result?.writer?.close();
        throw error;
      }
      return result?.writer ? { ...result, writer: withSteps(result.writer, step) } : result;
    };

  const isUnwrapped = (name) => name === 'readCommits' || name === 'close';
  return new Proxy({}, { get: (_, name) => (isUnwrapped(name) ? target[name].bind(target) : wrap(name)) });
}
