import { resolve } from 'node:path';
import type { IExtension } from '@holdfast/interface/session';
import { type IMcpServerConfig, mcpServerSchema, mcpTools } from '@holdfast/tools-mcp';
import { UsageError } from '../program/exit.js';
import { type ISettings, layerOf } from '../settings/load-settings.js';
import { expandVariables } from '../settings/variables.js';
import { note } from '../terminal/output.js';

function prepare(settings: ISettings, name: string, written: IMcpServerConfig): IMcpServerConfig {
  const layer = layerOf(settings, 'mcpServers', name);
  const where = layer?.locate(['mcpServers', name]) ?? name;

  const server = mcpServerSchema.safeParse(expandVariables(written, where)).data;
  if (!server) throw new UsageError(`${where}: its variables leave a command, folder or address empty. Set them.`);

  return layer?.project && server.command ? { ...server, cwd: resolve(layer.project, server.cwd ?? '.') } : server;
}

/** The extension for the servers of the settings, if there are any. One that lacks a variable is left out. */
export function mcpExtensions(settings: ISettings): IExtension[] {
  const servers: Record<string, IMcpServerConfig> = {};

  for (const [name, server] of Object.entries(settings.values.mcpServers ?? {})) {
    try {
      if (!server.disabled) servers[name] = prepare(settings, name, server);
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      note(`! An MCP server is left out. ${error.message}`);
    }
  }
  return Object.keys(servers).length > 0 ? [mcpTools({ servers })] : [];
}
