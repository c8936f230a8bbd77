import type { IPatch } from './bundle.js';
import type { TCheck } from './report.js';

/** A fault put into the product on purpose, and the check that must catch it. */
export interface ISabotage extends IPatch {
  check: TCheck;
  name: string;
}

/** At least one for each guarantee, one for work that overlaps, and one for a session that never comes to rest. */
export const SABOTAGES: ISabotage[] = [
  {
    check: 1,
    name: 'a turn id is forgotten once its turn has ended',
    file: 'framework/src/operations/submit.ts',
    find: 'if (!(await journal.findKey(turnEndKey(turnId)))) return undefined;',
    replace: 'return undefined;',
  },
  {
    check: 1,
    name: 'a commit is acknowledged without a sync',
    file: 'store-file/src/disk/files.ts',
    find: "if (durability === 'disk') await finished(fdatasync, descriptor);",
    replace: '',
  },
  {
    check: 2,
    name: 'every call that a crash cut off runs again',
    file: 'framework/src/steps/tools/run-call.ts',
    find: "?.value.replay !== 'safe'",
    replace: ' === undefined',
  },
  {
    check: 2,
    name: 'a shell line that a crash cut off runs again',
    file: 'framework/src/steps/long/start-operation.ts',
    find: "operation.kind === 'shell' && isStarted",
    replace: 'false',
  },
  {
    check: 'overlap',
    name: 'a turn does not wait for a rewind or a move',
    file: 'interface/src/session/plan/next-step.ts',
    find: "mayOverlap('turn', kind)",
    replace: 'true',
  },
  {
    check: 3,
    name: 'a call runs without waiting for approval',
    file: 'framework/src/steps/tools/admit-call.ts',
    find: "verdict.decision === 'allow' || isApproved",
    replace: "verdict.decision === 'allow' || isApproved || runtime.journal.head.ledger.counts.toolCalls > 0",
  },
  {
    check: 3,
    name: 'a second answer is acknowledged too',
    file: 'framework/src/operations/resolve-prompt.ts',
    find: "const prompt = findPrompt(scope.state, promptId, 'permission_request');",
    replace: `const prompt = scope.state.ledger.prompts.find((open) => open.promptId === promptId);
      if (!prompt) return scope.commit([], null);`,
  },
  {
    check: 4,
    name: 'reasoning goes to another model after a switch',
    file: 'interface/src/session/request/transcript.ts',
    find: 'makerOf(reply) === model.id',
    replace: 'makerOf(reply) !== undefined',
  },
  {
    check: 4,
    name: 'a request forgets all that came before the last user message',
    file: 'interface/src/session/request/transcript.ts',
    find: 'dropOldestFiles(all, dropCount) : all;',
    replace: "dropOldestFiles(all, dropCount) : all.slice(all.findLastIndex(({ role }) => role === 'user'));",
  },
  {
    check: 5,
    name: 'the state shows no messages',
    file: 'interface/src/session/contract/reads.ts',
    find: 'messages: frozenCopy(state.branch.messages),',
    replace: 'messages: [],',
  },
  {
    check: 5,
    name: 'streamed text is never published',
    file: 'interface/src/session/link/feed.ts',
    find: 'function publishLive(event: TLiveEvent): void {',
    replace: 'function publishLive(event: TLiveEvent): void { return;',
  },
  {
    check: 5,
    name: 'a client that rejoins misses one commit',
    file: 'interface/src/session/link/feed.ts',
    find: 'commits.slice(1)',
    replace: 'commits.slice(2)',
  },
  {
    check: 6,
    name: 'a torn line is thrown away',
    file: 'store-file/src/session/open-session.ts',
    find: 'await keepTornTail(folder, log)',
    replace: 'undefined',
  },
  {
    check: 6,
    name: 'a lock is given to a second writer',
    file: 'store-file/src/disk/file-lock.ts',
    find: 'return tryLock(descriptor);',
    replace: 'return true;',
  },
  {
    check: 6,
    name: 'checksums are not checked',
    file: 'store-file/src/log/line-codec.ts',
    find: "line.toString('latin1', 0, PREFIX_LENGTH) !== prefixFor(json)",
    replace: 'false',
  },
  {
    check: 8,
    name: 'a wake-up that meets a lock or an outage is dropped',
    file: 'framework/src/app/wake-queue.ts',
    find: 'if (this.#wakeUps.get(sessionId) !== wakeUp) return false;',
    replace: 'return false;',
  },
  {
    check: 9,
    name: "every turn runs with the owner's credentials",
    file: 'framework/src/kernel/credentials.ts',
    find: 'origin?.principal ?? sender?.principal ?? header.owner',
    replace: 'header.owner',
  },
  {
    check: 9,
    name: "a customer is shown every call's arguments",
    file: 'interface/src/host/chat/view-messages.ts',
    find: 'name === toolName && userSees?.includes(part)',
    replace: 'name === toolName',
  },
  {
    check: 10,
    name: 'an erasure stops at the session that it was asked of',
    file: 'interface/src/host/erasure/other-sessions.ts',
    find: 'return [...found.values()];\n}',
    replace: 'return [];\n}',
  },
  {
    check: 10,
    name: 'an erasure does not look in attachments',
    file: 'interface/src/host/erasure/erase-session.ts',
    find: 'texts.length > 0 ? eraser : undefined',
    replace: 'undefined',
  },
  {
    check: 10,
    name: 'a call runs on arguments that were erased',
    file: 'interface/src/host/erasure/erase-session.ts',
    find: '...endAlteredWork(before, erased.state),',
    replace: '',
  },
  {
    check: 'settling',
    name: 'a subagent never reports its outcome',
    file: 'interface/src/session/plan/end-turn.ts',
    find: 'if (!peer || (peer.callId ?? peer.taskId) === undefined) return [end];',
    replace: 'return [end];',
  },
];
