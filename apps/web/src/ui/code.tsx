import type { ReactNode } from 'react';
import { revealHidden } from './wording.js';

const LINE_KINDS: [RegExp, string][] = [
  [/^(@@|\+\+\+ |--- )/, 'muted'],
  [/^\+/, 'added'],
  [/^-/, 'removed'],
];

function DiffLine({ line }: { line: string }): ReactNode {
  const kind = LINE_KINDS.find(([pattern]) => pattern.test(line))?.[1] ?? '';
  return <span className={`diff-line ${kind}`}>{line || ' '}</span>;
}

/** A box that scrolls, by keyboard too. */
export function CodeBox({ children }: { children?: ReactNode }): ReactNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a box that scrolls must be reachable by keyboard
    <pre className="code" tabIndex={0}>
      {children}
    </pre>
  );
}

/** Text exactly as it is. */
export function Code({ text }: { text: string }): ReactNode {
  return <CodeBox>{revealHidden(text)}</CodeBox>;
}

/** A unified diff. */
export function Diff({ text }: { text: string }): ReactNode {
  const lines = revealHidden(text).replace(/\n$/, '').split('\n');

  return (
    <CodeBox>
      {lines.map((line, index) => (
        <DiffLine key={index} line={line} />
      ))}
    </CodeBox>
  );
}
