/** What can be fuzzed. */
export const TARGET_NAMES = [
  'log-lines',
  'store-files',
  'prompt-history',
  'rpc-server',
  'rpc-client',
  'http-server',
  'http-client',
  'rules',
  'shell-lines',
  'transcripts',
  'bundles',
  'model-replies',
  'cron-lines',
  'slash-commands',
] as const;

export type TTargetName = (typeof TARGET_NAMES)[number];

/** Asks the worker for one trial. The target and the seed decide its input. */
export interface ITrialRequest {
  target: TTargetName;
  seed: number;
  folder: string;
}

/** What the worker says: the input before the product gets it, and then how the trial ended. */
export type TWorkerMessage =
  | { type: 'input'; input: string | Uint8Array }
  | { type: 'done'; isPast: boolean; pastMeans: string; failures: string[] };
