import type { TLongOperation, TWorkKind } from '@holdfast/interface/internal';
import { mayOverlap } from '@holdfast/interface/internal';
import type { ISessionState } from '@holdfast/interface/log';

function workOfTurns({ ledger: { turn, ended, compaction } }: ISessionState): TWorkKind[] {
  return [
    ...(turn ? (['turn'] as const) : []),
    ...(ended.length > 0 ? (['after_turn'] as const) : []),
    ...(compaction ? (['compaction'] as const) : []),
  ];
}

/** The long operations that have started, or may start now. They start in the order in which they were asked for. */
export function dueOperations(state: ISessionState): TLongOperation[] {
  const { operations } = state.ledger;

  return operations.filter((operation, place) => {
    const { kind, askedBy, isStarted } = operation;
    const ahead = operations.filter((other, index) => other.isStarted || (index < place && askedBy === undefined));
    const others = [...workOfTurns(state), ...ahead.map((other) => other.kind)];

    // Any work may be waiting for a setup, so what that asks for waits for nothing.
    return isStarted || askedBy === 'setup' || others.every((other) => other === askedBy || mayOverlap(kind, other));
  });
}
