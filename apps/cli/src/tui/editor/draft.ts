import type { IKey } from '../device/keyboard.js';

/** Text that is being written, as the parts before and after the cursor. */
export interface IDraft {
  before: string;
  after: string;
}

/** No character is longer than this, so a huge paste is never segmented whole. */
const LONGEST_CHARACTER = 64;
const LONGEST_WORD = 500;

const segmenter = new Intl.Segmenter();

/** Splits text into what people see as single characters. */
export function charactersOf(text: string): string[] {
  return Array.from(segmenter.segment(text), ({ segment }) => segment);
}

/** A draft with the cursor at its end. */
export function draftOf(text: string): IDraft {
  return { before: text, after: '' };
}

/** All the text of a draft. */
export function textOfDraft({ before, after }: IDraft): string {
  return before + after;
}

/** How far a motion goes from the cursor: less than zero for backwards. */
type TMotion = (draft: IDraft) => number;

const characterBack: TMotion = ({ before }) => -(charactersOf(before.slice(-LONGEST_CHARACTER)).at(-1)?.length ?? 0);
const characterOn: TMotion = ({ after }) => charactersOf(after.slice(0, LONGEST_CHARACTER))[0]?.length ?? 0;
const wordBack: TMotion = ({ before }) => -(/\S*\s*$/.exec(before.slice(-LONGEST_WORD))?.[0].length ?? 0);
const wordOn: TMotion = ({ after }) => /^\s*\S*/.exec(after)?.[0].length ?? 0;
const lineStart: TMotion = ({ before }) => before.lastIndexOf('\n') + 1 - before.length;
const lineEnd: TMotion = ({ after }) => (after.includes('\n') ? after.indexOf('\n') : after.length);

function moved(draft: IDraft, distance: number): IDraft {
  const text = textOfDraft(draft);
  const cursor = Math.max(0, draft.before.length + distance);
  return { before: text.slice(0, cursor), after: text.slice(cursor) };
}

type TEdit = (draft: IDraft) => IDraft;

function move(motion: TMotion): TEdit {
  return (draft) => moved(draft, motion(draft));
}

function erase(motion: TMotion): TEdit {
  return (draft) => {
    const distance = motion(draft);
    const { before, after } = moved(draft, distance);
    return distance < 0 ? { ...draft, before } : { ...draft, after };
  };
}

/** Goes to the same column of the line that is one step past an end of this one. */
function changeLine(toEdge: TMotion, step: number): TEdit {
  return (draft) => {
    const column = charactersOf(
      draft.before.slice(draft.before.length + lineStart(draft)).slice(0, LONGEST_WORD),
    ).length;
    const start = move(lineStart)(moved(draft, toEdge(draft) + step));
    const line = start.after.slice(0, Math.min(lineEnd(start), LONGEST_WORD));
    return moved(start, charactersOf(line).slice(0, column).join('').length);
  };
}

const breakLine: TEdit = (draft) => ({ ...draft, before: `${draft.before}\n` });

const BINDINGS: [keys: string[], edit: TEdit][] = [
  [['left', 'ctrl+b'], move(characterBack)],
  [['right', 'ctrl+f'], move(characterOn)],
  [['ctrl+left', 'alt+left', 'alt+b'], move(wordBack)],
  [['ctrl+right', 'alt+right', 'alt+f'], move(wordOn)],
  [['home', 'ctrl+a'], move(lineStart)],
  [['end', 'ctrl+e'], move(lineEnd)],
  [['up'], changeLine(lineStart, -1)],
  [['down'], changeLine(lineEnd, 1)],
  [['backspace'], erase(characterBack)],
  [['delete', 'ctrl+d'], erase(characterOn)],
  [['ctrl+w', 'alt+backspace'], erase(wordBack)],
  [['alt+d'], erase(wordOn)],
  [['ctrl+u'], erase(lineStart)],
  [['ctrl+k'], erase(lineEnd)],
  // Node calls Ctrl-J `enter`, and the Enter key `return`.
  [['enter', 'alt+return', 'shift+return'], breakLine],
];

/** The draft after a key. It is the same object if the key does no editing. */
export function applyKey(draft: IDraft, { name, text }: IKey): IDraft {
  if (text !== undefined) return { ...draft, before: draft.before + text };

  const [, edit] = BINDINGS.find(([keys]) => keys.includes(name)) ?? [];
  return edit ? edit(draft) : draft;
}
