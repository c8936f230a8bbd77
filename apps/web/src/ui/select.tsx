import type { ReactNode } from 'react';

interface IProps<TValue extends string> {
  label: string;
  value: TValue;
  /** The text for each value. */
  choices: Record<TValue, string>;
  onChange(value: TValue): void;
}

/** A quiet drop-down list. */
export function Select<TValue extends string>({ label, value, choices, onChange }: IProps<TValue>): ReactNode {
  return (
    <select
      className="select"
      aria-label={label}
      title={label}
      value={value}
      onChange={(event) => onChange(event.target.value as TValue)}
    >
      {Object.entries<string>(choices).map(([choice, text]) => (
        <option key={choice} value={choice}>
          {text}
        </option>
      ))}
    </select>
  );
}
