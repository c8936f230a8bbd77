import { McpServer } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';

serveStdio(() => {
  const server = new McpServer({ name: 'editor', version: '1.0.0' });
  server.registerTool('secret', {}, () => ({
    content: [{ type: 'text', text: `It has ${process.env.SECRET?.length} letters` }],
  }));
  return server;
});
