// What users have written and trusted under each release. Add to it, and never change it to make the test pass.
import { createHash } from 'node:crypto';
import { realpathSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { configured, put } from './settings.fixture.js';

const RELEASES = [
  {
    version: '0.1.0',
    settings: {
      model: 'work/coder',
      models: ['work/coder', 'demo'],
      fallbackModel: 'demo',
      thinkingLevel: 'low',
      providers: {
        work: {
          type: 'openai-compatible',
          baseUrl: 'http://127.0.0.1:8080/v1',
          apiKey: `\${WORK_KEY}`,
          headers: { 'x-team': `\${TEAM:-none}` },
        },
      },
      modelOverrides: {
        'work/coder': {
          contextWindow: 65_536,
          maxOutputTokens: 4096,
          price: { input: 0.3, output: 1.2, cacheRead: 0.03, cacheWrite: 0.4 },
        },
      },
      permissionMode: 'acceptEdits',
      permissions: { allow: ['bash(npm test*)'], ask: ['write(docs/**)'], deny: ['read(**/.env)'] },
      limits: {
        maxTicks: 40,
        maxTokens: 500_000,
        maxCost: 2,
        maxRetries: 3,
        maxToolResultLength: 20_000,
        firstByteTimeoutMs: 60_000,
        idleTimeoutMs: 30_000,
      },
      mcpServers: {
        local: { type: 'stdio', command: 'notes', args: ['serve'], env: { TOKEN: `\${TOKEN}` }, cwd: 'tools' },
        remote: {
          type: 'http',
          url: 'http://127.0.0.1:8081/mcp',
          headers: { authorization: `Bearer \${TOKEN}` },
          disabled: true,
          startTimeoutMs: 5000,
          idleTimeoutMs: 9000,
        },
      },
      extensions: ['mine.mjs'],
    },
    module: "export default { name: 'mine' };\n",
    trust: {
      digest: '1fa6ebd010c728135cd8818ec7fb72eb9d1e096b09a41e9607d51146287ff760',
      restrictions: ['deny read(**/.env)', 'ask write(docs/**)'],
    },
  },
];

it.each(RELEASES)('applies every setting of a project that $version trusted', async ({ settings, module, trust }) => {
  const { holdfast, home, projectFile } = configured({ project: settings });
  const path = realpathSync(projectFile);
  put(join(path, '../mine.mjs'), module);
  put(join(home, 'trusted', `${createHash('sha256').update(path).digest('hex')}.json`), { path, ...trust });

  const { stdout, stderr } = await holdfast(['settings', 'get']);
  expect(stderr).toBe('');
  expect(JSON.parse(stdout)).toMatchObject(settings);
});
