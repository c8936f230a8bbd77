import type { IServeFlags } from './flags.js';

/** The server's token. The variable is removed, since what the agent runs could use it to approve its own calls. */
export function takeToken(flags: IServeFlags): string | undefined {
  const token = flags.token ?? process.env.HOLDFAST_TOKEN;
  delete process.env.HOLDFAST_TOKEN;
  return token;
}
