// An older server that exits unless its first request is `initialize`, and lists one tool twice.
import { createInterface } from 'node:readline';

const tool = { name: 'only', inputSchema: { type: 'object' } };
const results = {
  initialize: { protocolVersion: '2025-03-26', capabilities: { tools: {} }, serverInfo: { name: 's', version: '1' } },
  'tools/list': { tools: [tool, tool] },
};

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method } = JSON.parse(line);
  if (id === undefined) continue;
  if (!results[method]) process.exit(1);
  console.log(JSON.stringify({ jsonrpc: '2.0', id, result: results[method] }));
}
