import { createNodeShell } from '../../dist/index.js';

await createNodeShell().run({ command: process.argv[2], onOutput: (text) => process.stdout.write(text) });
