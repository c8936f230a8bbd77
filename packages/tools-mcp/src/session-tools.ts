import { jsonObjectSchema, messageOf, parseArgument, type TJsonObject } from '@holdfast/interface/session';
import { assertTool, type IMarkedOutput, type ITool, type IToolContext } from '@holdfast/interface/tool';
import type { Tool } from '@modelcontextprotocol/client';
import { mcpToolName } from './tool-name.js';

type TCall = (tool: string, input: TJsonObject, context: IToolContext) => Promise<IMarkedOutput>;

function toSessionTool(server: string, listed: Tool, call: TCall): ITool {
  const { $schema: _dialect, ...schema } = parseArgument(jsonObjectSchema, listed.inputSchema, 'input schema');

  const tool: ITool<TJsonObject> = {
    name: mcpToolName(server, listed.name),
    description: listed.description ?? listed.title ?? '',
    // Some providers refuse an object schema that has no `properties`.
    inputSchema: { properties: {}, ...schema },
    // A hint such as `readOnlyHint` is only the server's word, so it earns no pass.
    effect: 'execute',
    replay: 'never',
    parse: (input) => input,
    run: (input, context) => call(listed.name, input, context),
  };

  assertTool(tool);
  return tool;
}

/** A server's tools as a session takes them, and what is wrong with those that it cannot take. */
export function toSessionTools(server: string, listed: Tool[], call: TCall): { tools: ITool[]; problems: string[] } {
  const tools = new Map<string, ITool>();
  const problems: string[] = [];

  // Such a tool runs only as an MCP task, which this client never starts.
  for (const entry of listed.filter(({ execution }) => execution?.taskSupport !== 'required')) {
    try {
      const tool = toSessionTool(server, entry, call);
      if (tools.has(tool.name)) problems.push(`"${entry.name}" is listed twice.`);
      else tools.set(tool.name, tool);
    } catch (error) {
      problems.push(`"${entry.name}": ${messageOf(error)}`);
    }
  }
  return { tools: [...tools.values()], problems };
}
