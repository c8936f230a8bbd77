import { render, renderToString } from 'ink';
import stringWidth from 'string-width';
import { EXIT, type TExitCode } from '../program/exit.js';
import { Chat } from './control/chat.js';
import { OWN_COMMANDS } from './control/own-commands.js';
import { offerPlans } from './control/plan-offer.js';
import { press } from './control/press.js';
import { chooseTheme } from './device/choose-theme.js';
import { listenToKeys } from './device/keyboard.js';
import { divertStandardError, enterRawMode } from './device/modes.js';
import type { ITerminalChatOptions } from './options.js';
import { createTheme } from './theme.js';
import { LiveArea, Screen } from './views/screen.js';

/**
 * A terminal that gets narrower wraps what is on it, so the live area then takes more rows than Ink knows of. This
 * erases the extra rows just before Ink erases the rest.
 */
function followResizes(chat: Chat): () => void {
  const { stdout } = process;
  let { columns, rows } = stdout;

  function onResize(): void {
    const frame = renderToString(<LiveArea chat={chat} rows={rows} page={{ ...chat.page, width: columns }} />, {
      columns,
    });
    const wraps = frame.split('\n').map((line) => Math.max(0, Math.ceil(stringWidth(line) / stdout.columns) - 1));
    const extraRows = wraps.slice(1 - rows).reduce((sum, count) => sum + count, 0);
    if (extraRows > 0) stdout.write(`\u001b[${extraRows}F\u001b[J`);

    ({ columns, rows } = stdout);
    chat.refresh();
  }

  stdout.prependListener('resize', onResize);
  return () => stdout.off('resize', onResize);
}

/** Ink wipes the scrollback when a frame is as tall as the window, which one that has just shrunk can bring about. */
function withoutHeight(stdout: NodeJS.WriteStream): NodeJS.WriteStream {
  return new Proxy(stdout, {
    get(target, key): unknown {
      const value: unknown = key === 'rows' ? Infinity : Reflect.get(target, key);
      return typeof value === 'function' ? value.bind(target) : value;
    },
  });
}

/** The chat for a terminal that can be drawn on. It is run and left in the same way as the plain one. */
export class TerminalChat {
  readonly #left: Promise<TExitCode>;

  /** Leaves the chat, and ends nothing in the session. */
  leave: (exitCode: TExitCode) => void = () => undefined;

  constructor(private readonly options: ITerminalChatOptions) {
    this.#left = new Promise((resolve) => {
      this.leave = resolve;
    });
  }

  /** Runs until the person leaves. However it ends, the terminal is put back as it was. */
  async run(): Promise<TExitCode> {
    const restoreTerminal = enterRawMode();
    const interrupt = (): void => this.leave(EXIT.SIGINT);
    process.on('SIGINT', interrupt);

    try {
      const chat = new Chat(this.options, {
        theme: createTheme(await chooseTheme()),
        ownCommands: OWN_COMMANDS,
        getWidth: () => process.stdout.columns,
        leave: (isInterrupt) => this.leave(isInterrupt ? EXIT.SIGINT : EXIT.success),
      });
      return await this.#show(chat);
    } finally {
      process.off('SIGINT', interrupt);
      restoreTerminal();
    }
  }

  async #show(chat: Chat): Promise<TExitCode> {
    const stops = [chat.start(), offerPlans(chat)];
    const ink = render(<Screen chat={chat} />, {
      stdout: withoutHeight(process.stdout),
      exitOnCtrlC: false,
      maxFps: 60,
    });

    stops.push(
      divertStandardError((text) => chat.say(text.replace(/^! /, ''), 'caution')),
      followResizes(chat),
      listenToKeys((key) => press(chat, key)),
    );

    try {
      return await Promise.race([this.#left, ink.waitUntilExit().then(() => this.#left)]);
    } finally {
      for (const stop of stops) stop();
      ink.rerender(<Screen chat={chat} isOver />);
      ink.unmount();
    }
  }
}
