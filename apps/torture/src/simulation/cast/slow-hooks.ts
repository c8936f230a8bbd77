import type { IExtension } from '@holdfast/interface/session';
import type { SimulatedProcess } from '../machine/process.js';
import type { World } from '../world/world.js';

/** Hooks that only take time. Each is one more moment at which something else can happen. */
export function slowHooks({ dice }: World, process: SimulatedProcess): IExtension {
  async function linger(): Promise<undefined> {
    if (dice.chance(0.5)) await process.sleep(dice.delay(400));
  }

  return {
    name: 'slow-hooks',
    hooks: {
      onOpen: linger,
      beforeTurn: linger,
      beforeRequest: linger,
      beforeTool: linger,
      afterTool: linger,
      beforeCompact: linger,
      afterTurn: linger,
      onAbort: linger,
      onRewind: linger,
      onClose: linger,
    },
  };
}
