import { describeIssues, type IExtension } from '@holdfast/interface/session';
import { type IMcpServerConfig, mcpServerSchema, mcpToolPrefix, mcpTools } from '@holdfast/tools-mcp';
import type { IAcpSessionRequest, TAcpMcpServer } from '@holdfast/transport-acp';
import { loadSettings } from '../settings/load-settings.js';
import { note } from '../terminal/output.js';

function recordOf(pairs: readonly { name: string; value: string }[]): Record<string, string> {
  return Object.fromEntries(pairs.map(({ name, value }) => [name, value]));
}

function configOf(server: TAcpMcpServer): object {
  if ('command' in server) return { command: server.command, args: server.args, env: recordOf(server.env) };
  return { type: server.type, url: server.url, headers: recordOf(server.headers) };
}

/** People often give one server to both their editor and Holdfast, and a session cannot have its tools twice. */
function prefixesInSettings(cwd: string): string[] {
  const servers = Object.entries(loadSettings(cwd).values.mcpServers ?? {});
  return servers.flatMap(([name, { disabled }]) => (disabled ? [] : mcpToolPrefix(name)));
}

/** The extension for the MCP servers that an editor passes, if any can be used. Their values are taken as they are. */
export function editorExtensions({ cwd, mcpServers }: IAcpSessionRequest): IExtension[] | undefined {
  if (mcpServers.length === 0) return undefined;

  const taken = prefixesInSettings(cwd);
  const servers = new Map<string, IMcpServerConfig>();

  for (const server of mcpServers) {
    if (taken.includes(mcpToolPrefix(server.name))) continue;

    const config = mcpServerSchema.safeParse(configOf(server));
    if (config.success) servers.set(server.name, config.data);
    else note(`! The editor's MCP server "${server.name}" is left out: ${describeIssues(config.error)}.`);
  }
  if (servers.size === 0) return undefined;

  // Under its usual name it would replace the servers of the settings.
  return [{ ...mcpTools({ servers: Object.fromEntries(servers) }), name: 'editor-mcp' }];
}
