import { parseCommandLine } from '../../command/command-info.js';

interface ILineUnderWay {
  isCommand: boolean;
  /** Whether it waits for a line before it. */
  isHeld: boolean;
  done: Promise<void>;
}

/** A command may be meant to stop another, so it waits neither for that one nor for a message that is held behind it. */
function mustWaitFor(earlier: ILineUnderWay, isCommand: boolean): boolean {
  return isCommand ? !earlier.isCommand && !earlier.isHeld : earlier.isCommand;
}

/** Makes lines take effect in the order that they were typed, as far as that cannot hold a command up for good. */
export function createLineOrder(): (line: string, run: () => Promise<void>) => Promise<void> {
  const underWay = new Set<ILineUnderWay>();

  return (line, run) => {
    const isCommand = parseCommandLine(line) !== undefined;
    const before = [...underWay].filter((earlier) => mustWaitFor(earlier, isCommand)).map(({ done }) => done);
    const isHeld = before.length > 0;

    function release(): Promise<void> {
      own.isHeld = false;
      return run();
    }

    const own: ILineUnderWay = { isCommand, isHeld, done: isHeld ? Promise.all(before).then(release) : run() };
    underWay.add(own);
    return own.done.finally(() => underWay.delete(own));
  };
}
