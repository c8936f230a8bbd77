import { readFileSync } from 'node:fs';
import type { IModelRequest } from '@holdfast/interface/model';
import type { World } from '../world/world.js';

/** The names that clients, tools and the model put in a conversation. Reasoning is left out: a switch drops it. */
const NAMES = /\b(input|steering|message|task|errand|ticket|reply|summary)-\d+\b/g;

const REPLACEMENTS = /"type":"(compact|branch_event)"/g;

/** How often a conversation was compacted, rewound, cleared or loaded. A snapshot may outlive a destroyed line. */
function countReplacements({ disk, evidence }: World, sessionId: string): number {
  const lines = readFileSync(disk.logOf(sessionId), 'latin1') + (evidence.destroyed.get(sessionId) ?? '');
  return lines.match(REPLACEMENTS)?.length ?? 0;
}

/** Guarantee 4: until its conversation is replaced, each request of a session holds what the one before it did. */
export function checkRemembers(world: World, { sessionId, messages }: IModelRequest): void {
  const { evidence } = world;
  const names = new Set(JSON.stringify(messages).match(NAMES));
  const replacements = countReplacements(world, sessionId);
  const previous = evidence.lastRequests.get(sessionId);

  evidence.lastRequests.set(sessionId, { names, replacements });
  if (previous?.replacements !== replacements) return;

  const lost = [...previous.names].filter((name) => !names.has(name));
  evidence.tally('model: requests compared with the one before');
  if (lost.length > 0) evidence.violate(4, `in ${sessionId}, a request has lost ${lost.join(', ')}`);
}
