import { skillInfoSchema } from '@holdfast/interface/log';
import { createError, type ISkillInfo, type ISkillRegistry, parseArgument } from '@holdfast/interface/session';

/** A skill that is defined in code. */
export interface ISkill extends ISkillInfo {
  /** Text, which any arguments follow, or a function of the arguments. */
  instructions: string | ((args: string) => string | Promise<string>);
}

/** A registry of skills that are defined in code, for the `skillRegistry` option. */
export function createSkillRegistry(skills: readonly ISkill[]): ISkillRegistry {
  const listed = skills.map((skill) => parseArgument(skillInfoSchema, skill, `skill ${JSON.stringify(skill.name)}`));

  return {
    list: () => listed,

    load(name, args): string | Promise<string> {
      const instructions = skills.findLast((skill) => skill.name === name)?.instructions;
      if (instructions === undefined) throw createError('invalid_argument', `There is no skill "${name}".`);

      if (typeof instructions === 'function') return instructions(args);
      return args === '' ? instructions : `${instructions}\n\nArguments: ${args}`;
    },
  };
}
