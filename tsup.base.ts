import type { Options } from 'tsup';

/** The build of one package, from its entry points. It is not minified and names each source file, so it needs no source map. */
export function buildOf(entry: Record<string, string>): Options {
  return {
    entry,
    format: 'esm',
    target: 'node20',
    removeNodeProtocol: false,
    clean: true,
  };
}
