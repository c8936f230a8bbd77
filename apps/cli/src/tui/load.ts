import type { ITerminalChatOptions } from './options.js';
import type { TerminalChat } from './terminal-chat.js';

/** Ink draws nothing until it exits when one of these is set. */
const CI_VARIABLES = ['CI', 'CONTINUOUS_INTEGRATION'];

/** Whether there is a terminal to draw on. Anywhere else, the plain chat is used. */
export function canDraw(): boolean {
  const { stdin, stdout, env } = process;
  const isInCi = CI_VARIABLES.some((name) => !['0', 'false', undefined].includes(env[name]));
  return stdin.isTTY && stdout.isTTY && stdout.columns > 0 && env.TERM !== 'dumb' && !isInCi;
}

/** Makes the terminal chat. Ink is slow to load, so nothing else imports it. */
export async function loadTerminalChat(options: ITerminalChatOptions): Promise<TerminalChat> {
  // React picks its fast build by this variable, which the agent's commands must not inherit.
  const { NODE_ENV } = process.env;
  process.env.NODE_ENV = 'production';

  try {
    const { TerminalChat } = await import('./terminal-chat.js');
    return new TerminalChat(options);
  } finally {
    if (NODE_ENV === undefined) delete process.env.NODE_ENV;
    else process.env.NODE_ENV = NODE_ENV;
  }
}
