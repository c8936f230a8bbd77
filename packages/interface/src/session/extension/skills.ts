import type { ISkillInfo } from '../log/settings.js';
import type { ISessionContext } from './context.js';

/** Where skills come from. The model is shown the list, and reads a skill's instructions when it needs them. */
export interface ISkillRegistry<TContext = unknown> {
  /** Called whenever the session is opened or moved to another folder. */
  list(context: ISessionContext<TContext>): readonly ISkillInfo[] | Promise<readonly ISkillInfo[]>;
  /** The instructions of a listed skill, with its arguments filled in. `args` is empty if there are none. */
  load(name: string, args: string, context: ISessionContext<TContext>): string | Promise<string>;
}
