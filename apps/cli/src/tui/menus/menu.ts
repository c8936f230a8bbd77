import type { IKey } from '../device/keyboard.js';
import { applyKey, draftOf, type IDraft, textOfDraft } from '../editor/draft.js';

/** One row of a menu. */
export interface IChoice {
  label: string;
  detail?: string;
  /** It is marked, and selected at first. */
  isCurrent?: boolean;
  choose(): void;
  /** What the Delete key does to it. */
  remove?(): void;
}

/** What a menu shows and does. */
export interface IMenuDefinition {
  title: string;
  /** Says what typing does. Without it, there is nowhere to type. */
  placeholder?: string;
  /** The keys, besides the arrows. */
  hint: string;
  /** Whether the selected row is shown whole, however long it is. */
  isWrapped?: boolean;
  /** Shown when there are no choices. */
  emptyText?: string;
  /** It is asked again for every frame, so the rows can follow the session as well as the typing. */
  choices(typed: string): IChoice[];
  cancel(): void;
}

const STEPS: Record<string, number> = { up: -1, down: 1, tab: 1, 'shift+tab': -1 };

/** A list to choose from, with a line to type in. Pickers, approvals and questions are all menus. */
export class Menu {
  draft: IDraft = draftOf('');
  #index: number;

  constructor(readonly definition: IMenuDefinition) {
    this.#index = Math.max(
      0,
      this.choices.findIndex(({ isCurrent }) => isCurrent),
    );
  }

  get choices(): IChoice[] {
    return this.definition.choices(textOfDraft(this.draft).trim());
  }

  get selected(): number {
    return Math.max(0, Math.min(this.#index, this.choices.length - 1));
  }

  /** Handles a key. Only Enter chooses, so nothing that is typed or pasted can. */
  press(key: IKey): void {
    const { choices, selected, definition } = this;
    const step = STEPS[key.name];

    if (step !== undefined) this.#index = (selected + step + choices.length) % Math.max(1, choices.length);
    else if (key.name === 'return') choices[selected]?.choose();
    else if (key.name === 'escape' || key.name === 'ctrl+c') definition.cancel();
    else if (definition.placeholder !== undefined) this.#type(key);
    else if (key.name === 'delete' || key.name === 'backspace') choices[selected]?.remove?.();
  }

  #type(key: IKey): void {
    const draft = applyKey(this.draft, key);
    if (textOfDraft(draft) !== textOfDraft(this.draft)) this.#index = 0;
    this.draft = draft;
  }
}
