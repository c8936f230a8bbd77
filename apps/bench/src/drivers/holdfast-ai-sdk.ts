import { fromAiSdk } from '@holdfast/model-ai-sdk';
import type { IDrivenSystem, IDriverOptions } from './driver.js';
import { startWith } from './holdfast.js';

/** Starts Holdfast with the script behind the AI SDK adapter. */
export async function start(options: IDriverOptions): Promise<IDrivenSystem> {
  return startWith(fromAiSdk(options.aiSdkModel, { contextWindow: options.contextWindow }), options);
}
