import { agentInfoSchema, type IAgentDefinition } from '@holdfast/interface/execution';
import { PERMISSION_MODES, type TPermissionMode } from '@holdfast/interface/session';
import { fileProblem } from '../files/markdown-file.js';
import { clipLine } from '../text/lines.js';
import { splitFrontMatter } from './front-matter.js';
import type { IPlace, IShelves, Survey } from './survey.js';

const SHELVES: IShelves = { user: ['.claude/agents'], home: 'agents', project: ['.claude/agents', '.holdfast/agents'] };

const MAX_DESCRIPTION_LENGTH = 1024;

/** Files written for Claude Code hold these, and they are no model's id. */
const MODEL_ALIASES = /^(inherit|sonnet|opus|haiku)$/i;

/** Reads names between commas, or a YAML list. `Read` and `Bash` are taken for `read` and `bash`. */
function readTools(list: string): string[] {
  const names = list.split(/[\s,[\]"']+/).filter((word) => word !== '' && word !== '-');

  return names.map((name) => {
    if (!/^[\w-]+$/.test(name)) throw fileProblem(`"${name}" is not a tool's name. Write "tools: read, grep"`);
    return /^[A-Z][a-z]+$/.test(name) ? name.toLowerCase() : name;
  });
}

function readMode(text: string): TPermissionMode {
  const mode = PERMISSION_MODES.find((candidate) => candidate.toLowerCase() === text.toLowerCase());
  if (mode) return mode;
  throw fileProblem(`"${text}" is not a permissionMode. Use one of ${PERMISSION_MODES.join(', ')}`);
}

async function readAgent(survey: Survey, file: IPlace, stem: string): Promise<IAgentDefinition> {
  const { fields, body } = await splitFrontMatter(await survey.read(file));

  const description = fields.get('description');
  if (!description)
    throw fileProblem('it has no description. Put "description: …" at its top, between lines of ---', 1);

  const name = [fields.get('name'), stem].find((candidate) => agentInfoSchema.shape.name.safeParse(candidate).success);
  if (name === undefined) throw fileProblem('it needs a name of letters, digits and dashes, such as "name: tester"', 1);

  // To ignore this would give the agent the very tools that its author meant to keep from it.
  if (fields.has('disallowedtools')) throw fileProblem('disallowedTools is not read. List what it may use in "tools"');

  const [tools, model, mode] = ['tools', 'model', 'permissionmode'].map((key) => fields.get(key));
  return {
    name: name.toLowerCase(),
    description: clipLine(description, MAX_DESCRIPTION_LENGTH),
    instructions: body,
    ...(tools !== undefined && { tools: readTools(tools) }),
    ...(model && !MODEL_ALIASES.test(model) && { model }),
    ...(mode && { permissionMode: readMode(mode) }),
  };
}

/** The agents that Markdown files define. One from a more specific folder takes the place of another. */
export async function gatherAgents(survey: Survey): Promise<IAgentDefinition[]> {
  const agents = new Map<string, IAgentDefinition>();

  for (const { file, stem } of await survey.markdownFiles(SHELVES)) {
    const agent = await survey.attempt(file, () => readAgent(survey, file, stem));
    if (agent) agents.set(agent.name, agent);
  }
  return [...agents.values()];
}
