import type { Masker } from '../secrets/masker.js';

/** A secret can be in a variable of any name, so only these are inherited. */
const INHERITED =
  /^(PATH|HOME|USER|LOGNAME|LANG|LANGUAGE|LC_\w+|TZ|TERM|CI|NO_COLOR|VIRTUAL_ENV|CONDA_PREFIX|JAVA_HOME|GOROOT)$/;
const FOR_NETWORK = /^(https?|all|no)_proxy$/i;

/** The home folder is read-only, and many tools stop if they cannot write their cache. */
const SCRATCH = {
  TMPDIR: '/tmp',
  XDG_CACHE_HOME: '/tmp/.cache',
  npm_config_cache: '/tmp/.cache/npm',
  npm_config_update_notifier: 'false',
};

/** The variables of a confined command. `changes` are the shell's `env` option. */
export function sandboxEnvironment(
  changes: NodeJS.ProcessEnv,
  hasNetwork: boolean,
  masker: Masker,
): Record<string, string> {
  const inherited = Object.entries(process.env).filter(
    ([name, value = '']) =>
      (INHERITED.test(name) || (hasNetwork && FOR_NETWORK.test(name))) && masker.mask(value) === value,
  );

  const all: NodeJS.ProcessEnv = { ...Object.fromEntries(inherited), ...SCRATCH, ...changes };
  return Object.fromEntries(
    Object.entries(all).flatMap(([name, value]) => (value === undefined ? [] : [[name, value]])),
  );
}
