import { UsageError } from '../program/exit.js';
import { hasCode } from '../program/system-error.js';

const MISSING =
  'A cluster needs the optional package @holdfast/cluster-temporal, which is not installed or not built. ' +
  'In a clone, run "npm run build". Elsewhere, pack it from a clone and install it beside the CLI.';

/** Explains a failed import of the cluster package, which no install of the CLI brings along. */
export function explainMissingCluster(cause: unknown): never {
  if (hasCode(cause, 'ERR_MODULE_NOT_FOUND')) throw new UsageError(MISSING, { cause });
  throw cause;
}
