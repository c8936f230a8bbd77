import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { globSync } from 'tinyglobby';
import { configDefaults, defineConfig } from 'vitest/config';
import { configOf } from './vitest.base.js';

const ROOT = import.meta.dirname;
const ALL = ['{packages,apps}/*/src/**/*.test.ts'];
const NEVER = [...configDefaults.exclude, '**/*.service.test.ts', '**/*.sqlite.test.ts'];

/** The second tier, which `npm run test:slow` runs and `npm test` leaves out. */
const SLOW = [
  'apps/torture/src/{simulation,kills,fuzz}/**/*.test.ts',

  // Killed and racing processes.
  'packages/*/src/**/*sigkill.test.ts',
  'packages/store-file/src/processes.test.ts',
  'packages/store-file/src/with-sessions/exhaustion.test.ts',
  'packages/transport-ws/src/every-carrier/restart.test.ts',

  // Whole sessions, planted with a text and erased on disk.
  'packages/store-file/src/erasure/planted.test.ts',

  // A failure at each call to the file system in turn.
  'packages/store-file/src/outages.test.ts',

  // Bodies and files of many megabytes, given to processes with a small heap.
  'apps/cli/src/serve/small-heap.test.ts',
  'packages/mobility/src/import-limits.test.ts',

  // Many sessions of random markup, exported and read by two viewers.
  'packages/mobility/src/readable-export.test.ts',

  // Whole sessions on six provider clients, beside two versions of the AI SDK.
  'packages/model-ai-sdk/src/{stream-text,provider-runs}.test.ts',

  // Pauses between tries at a server that keeps failing.
  'packages/tools-mcp/src/faulty-server.test.ts',

  // React, with two versions of the AI SDK.
  'packages/transport-http/src/ai-sdk/use-chat.test.ts',
  'apps/examples/src/from-ai-sdk/*.test.ts',

  // Many runs of the command, against hosts, proxies and a real model server.
  'apps/cli/src/{check/*,models/hosts,program/proxy}.test.ts',

  // Many runs of the command, against MCP servers.
  'apps/cli/src/{mcp/sign-in-commands,settings/mcp-json}.test.ts',

  // Real commands, in bubblewrap and between snapshots.
  'packages/workspace/src/sandbox/*.test.ts',
  'packages/workspace/src/checkpoints/{commands,whole-tree,stamp-thread,secret-files}.test.ts',
  'apps/cli/src/setup/sandbox.test.ts',

  // Many runs of the command, for one turn or a chat.
  'apps/cli/src/{run/run-command,run/report,chat/plain-chat,setup/outages,program/main,settings/limits}.test.ts',

  // Many runs of the command, on stored sessions.
  'apps/cli/src/sessions/{search-redact-prune,id-prefixes}.test.ts',
  'apps/cli/src/{setup/leaving,run/background-work,rpc/rpc-command}.test.ts',

  // Many runs of the command, one for each provider, setting or server.
  'apps/cli/src/{models/providers,models/choose-model,settings/settings-files,settings/trust}.test.ts',
  'apps/cli/src/{serve/serve-command,acp/acp-command,mcp/mcp-command,cluster/cluster-usage}.test.ts',
  'apps/cli/src/{setup/store,setup/configure-by-folder,sessions/import-export-move,approvals/approvals}.test.ts',
  'packages/tools-mcp/src/reference-server.test.ts',

  // Every session of every release, opened, erased and continued.
  'apps/compatibility/src/files.test.ts',

  // A real browser, and real terminals.
  'apps/web/src/browser/**/*.test.ts',
  'apps/cli/src/{attach,tui}/*.test.ts',

  // The compiler's run over the manual, and a session of 2,000 turns.
  'apps/examples/src/manual/*.test.ts',
  'packages/framework/src/steps/compaction/long-session.test.ts',
];

/** A mock cannot replace a module that an earlier file has loaded, so these files each need a new process. */
const mocking = globSync(ALL, { cwd: ROOT }).filter((path) =>
  /\bvi\.(mock|doMock|resetModules)\(/.test(readFileSync(join(ROOT, path), 'utf8')),
);

export default defineConfig({
  test: {
    // The default leaves one core idle, which is half of a small machine.
    maxWorkers: '100%',
    projects: [
      // Loading the sources anew costs more than most files' tests do, so the files share their worker's modules.
      configOf({
        name: 'quick',
        include: ALL,
        exclude: [...NEVER, ...SLOW, ...mocking],
        isolate: false,
        setupFiles: ['scripts/restore-globals.mjs'],
      }),
      configOf({ name: 'mocking', include: mocking, exclude: [...NEVER, ...SLOW] }),
      configOf({ name: 'slow', include: SLOW, exclude: NEVER }),
    ],
  },
});
