import type { Options } from 'tsup';

/** The build of one package, from its entry points. Declarations are a separate, slower task. */
export function buildOf(entry: Record<string, string>): Options {
  const declarationsOnly = process.env.npm_lifecycle_event === 'declarations';

  return {
    entry,
    format: 'esm',
    target: 'node20',
    removeNodeProtocol: false,
    sourcemap: true,
    clean: !declarationsOnly,
    dts: declarationsOnly && { only: true, compilerOptions: { ignoreDeprecations: '6.0' } },
  };
}
