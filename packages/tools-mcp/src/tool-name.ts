import { createHash } from 'node:crypto';

const MAX_NAME_LENGTH = 64;
const MAX_SERVER_LENGTH = 24;
const DIGEST_LENGTH = 8;

/** No two underscores in a row and none at an end, so that one server's prefix never covers another's tools. */
const PLAIN_SERVER = /^[A-Za-z\d]+([_-][A-Za-z\d]+)*$/;
const PLAIN_TOOL = /^[\w-]+$/;

/** A name that has to change ends in a digest of itself, so that it never depends on what other names there are. */
function fit(name: string, plain: RegExp, room: number): string {
  if (plain.test(name) && name.length <= room) return name;

  const digest = createHash('sha256').update(name).digest('hex').slice(0, DIGEST_LENGTH);
  const words = name.slice(0, room - DIGEST_LENGTH - 1).match(/[A-Za-z\d]+/g) ?? [];
  return [...words, digest].join('_');
}

/** What the names of a server's tools start with. With a `*` after it, it is the rule for all of them. */
export function mcpToolPrefix(server: string): string {
  return `mcp__${fit(server, PLAIN_SERVER, MAX_SERVER_LENGTH)}__`;
}

/** The name of a server's tool in a session. */
export function mcpToolName(server: string, tool: string): string {
  const prefix = mcpToolPrefix(server);
  return prefix + fit(tool, PLAIN_TOOL, MAX_NAME_LENGTH - prefix.length);
}
