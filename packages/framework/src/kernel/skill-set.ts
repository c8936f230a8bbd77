import { skillInfoSchema } from '@holdfast/interface/log';
import {
  createError,
  type ISessionContext,
  type ISkillInfo,
  type ISkillRegistry,
  parseArgument,
} from '@holdfast/interface/session';

/** The skills that a session has now. */
export interface ISkills {
  list: ISkillInfo[];
  /** Throws `invalid_argument` for a name that is not in the list. */
  load(name: string, args: string, context: ISessionContext): Promise<string>;
}

type TFound = ReadonlyMap<string, { info: ISkillInfo; registry: ISkillRegistry }>;

function skillsOf(found: TFound): ISkills {
  const list = [...found.values()].map(({ info }) => info).sort((first, second) => (first.name < second.name ? -1 : 1));

  async function load(name: string, args: string, context: ISessionContext): Promise<string> {
    const registry = found.get(name)?.registry;
    if (registry) return `<skill name="${name}">\n${await registry.load(name, args, context)}\n</skill>`;

    const known = list.map((skill) => skill.name).join(', ') || 'none';
    throw createError('invalid_argument', `There is no skill "${name}". The skills are: ${known}.`);
  }

  return { list, load };
}

/** What a session has until its registries have been asked. */
export const NO_SKILLS = skillsOf(new Map());

/** Gathers the skills of some registries, sorted by name. A later registry wins a name clash. */
export async function gatherSkills(registries: readonly ISkillRegistry[], context: ISessionContext): Promise<ISkills> {
  const found = new Map<string, { info: ISkillInfo; registry: ISkillRegistry }>();

  for (const registry of registries) {
    for (const skill of await registry.list(context)) {
      found.set(skill.name, { info: parseArgument(skillInfoSchema, skill, 'skill'), registry });
    }
  }
  return skillsOf(found);
}
