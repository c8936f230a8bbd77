import { createInterface, emitKeypressEvents, type Key } from 'node:readline';
import { PassThrough } from 'node:stream';

/** A key such as `ctrl+a`, `shift+tab` or `up`. What is typed or pasted has the name `text`. */
export interface IKey {
  name: string;
  text?: string;
}

/** How long a lone Esc waits to see whether it starts a sequence. */
const ESCAPE_WAIT_MS = 50;

/** Shift-Enter, where a terminal tells it from Enter. */
const SHIFT_RETURN = '\u001b[13;2u';

function toKey({ name = '', sequence = '', ctrl, meta, shift }: Key): IKey {
  if (sequence === SHIFT_RETURN) return { name: 'shift+return' };
  if (name === 'escape') return { name };
  if (!/\p{Cc}/u.test(sequence)) return { name: 'text', text: sequence };

  return { name: [ctrl && 'ctrl', meta && 'alt', shift && 'shift', name].filter(Boolean).join('+') };
}

/**
 * Reports keys until the returned function is called. A paste is one piece of text, whatever it holds. Ink's own
 * `useInput` knows nothing of pastes, and cannot tell Backspace from Delete.
 */
export function listenToKeys(onKey: (key: IKey) => void): () => void {
  const { stdin } = process;
  let pasted: string | undefined;

  function onKeypress(_text: string | undefined, key: Key): void {
    if (key.name === 'paste-start') {
      pasted = '';
    } else if (pasted === undefined) {
      onKey(toKey(key));
    } else if (key.name === 'paste-end') {
      const text = pasted.replace(/\r\n?/g, '\n');
      pasted = undefined;
      onKey({ name: 'text', text });
    } else {
      pasted += key.sequence ?? '';
    }
  }

  // Node takes the wait only from an interface, so this one exists to carry it.
  const settings = createInterface({ input: new PassThrough(), escapeCodeTimeout: ESCAPE_WAIT_MS });
  emitKeypressEvents(stdin, settings);
  stdin.on('keypress', onKeypress).resume();

  return () => {
    stdin.off('keypress', onKeypress).pause();
    settings.close();
  };
}
