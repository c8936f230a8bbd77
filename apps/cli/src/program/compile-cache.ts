import { existsSync } from 'node:fs';
import nodeModule from 'node:module';
import { join } from 'node:path';
import { homeFolder } from '../setup/folders.js';

/** Node has it from version 22.8. */
const { enableCompileCache } = nodeModule as { enableCompileCache?(folder: string): unknown };

/** A container's user may have none. The commands that need it say so themselves. */
function findHome(): string | undefined {
  try {
    return homeFolder();
  } catch {
    return undefined;
  }
}

/**
 * Has Node keep what it compiles from here on, for the next command. Whoever can write there can run code as the user,
 * so it goes in the home folder, which the tools and the sandbox protect, and not in Node's default, the temporary
 * folder. No home is made for it.
 */
export function keepCompiledCode(): void {
  const home = findHome();
  if (home !== undefined && existsSync(home)) enableCompileCache?.(join(home, 'compile-cache'));
}
