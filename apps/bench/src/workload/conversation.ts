import { createHash } from 'node:crypto';

/** A turn is a question, a tool call, its result and an answer. Each of them is one entry. */
export const ENTRIES_PER_TURN = 4;
export const DELTAS_PER_ANSWER = 50;
export const RESULT_BYTES = 1024;
export const DELTA = 'word ';
export const INSTRUCTIONS = 'Look up the item, and then answer.';
export const TOOL = { name: 'lookup', description: 'Looks up an item' };
export const SUMMARY = 'The user asked about many items, and each was looked up.';

/** The turns between two compactions, which fill most of `COMPACTED_WINDOW`. */
export const TURNS_PER_COMPACTION = 400;
export const COMPACTED_WINDOW = 200_000;

/** One entry of a conversation, in a form that does not depend on the system. A call's text is its item. */
export interface IEntry {
  kind: 'user' | 'call' | 'result' | 'answer';
  text: string;
}

/** One turn of the reference conversation. */
export interface ITurn {
  item: number;
  callId: string;
  question: string;
  result: string;
  answer: string;
}

/** What the user says in a turn. */
export function questionOf(item: number): string {
  return `Question ${item}: what is known of this item?`;
}

/** The item that a question is about. */
export function itemOf(question: string): number {
  return Number.parseInt(question.slice('Question '.length), 10);
}

/** What the tool gives. It is a new, flat string each time, so that no system saves memory by sharing it. */
export function resultOf(item: number): string {
  const bytes = Buffer.alloc(RESULT_BYTES, 'some fact ');
  bytes.write(`Item ${item}: `);
  return bytes.toString();
}

/** The turn with this number, counting from 1. */
export function turnOf(item: number): ITurn {
  const answer = DELTA.repeat(DELTAS_PER_ANSWER);
  return { item, callId: `call_${item}`, question: questionOf(item), result: resultOf(item), answer };
}

/** The turns from `first` to `last`. */
export function turnsOf(first: number, last: number): ITurn[] {
  return Array.from({ length: last - first + 1 }, (_, index) => turnOf(first + index));
}

/** A fingerprint of entries and their order. Systems put their own words round a summary, so those are left out. */
export function digestOf(entries: readonly IEntry[]): string {
  const hash = createHash('sha256');
  for (const { kind, text } of entries) hash.update(`${kind}:${text.includes(SUMMARY) ? SUMMARY : text}\n`);
  return hash.digest('hex').slice(0, 16);
}

/** What the model must be given when the user speaks again after some turns. */
export function requestAfter(turnCount: number, isCompacted = false): IEntry[] {
  const first = isCompacted ? turnCount - TURNS_PER_COMPACTION + 1 : 1;
  const summary: IEntry[] = isCompacted ? [{ kind: 'user', text: SUMMARY }] : [];

  const history = turnsOf(first, turnCount).flatMap((turn): IEntry[] => [
    { kind: 'user', text: turn.question },
    { kind: 'call', text: String(turn.item) },
    { kind: 'result', text: turn.result },
    { kind: 'answer', text: turn.answer },
  ]);
  return [...summary, ...history, { kind: 'user', text: questionOf(turnCount + 1) }];
}
