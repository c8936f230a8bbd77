import { messageOf } from '@holdfast/interface/session';
import { type ReactNode, useState } from 'react';

/** Runs what a person asked for, and keeps the failure to show beside the control. */
export interface IAction {
  /** Never rejects. */
  run(work: () => Promise<unknown>): Promise<void>;
  isPending: boolean;
  error?: unknown;
}

/** Tracks one action at a time. */
export function useAction(): IAction {
  const [state, setState] = useState<Omit<IAction, 'run'>>({ isPending: false });

  async function run(work: () => Promise<unknown>): Promise<void> {
    setState({ isPending: true });
    try {
      await work();
      setState({ isPending: false });
    } catch (error) {
      setState({ isPending: false, error });
    }
  }

  return { ...state, run };
}

/** Shows an error, if there is one. */
export function Problem({ error }: { error: unknown }): ReactNode {
  if (error === undefined) return null;

  return (
    <p role="alert" className="problem">
      {messageOf(error)}
    </p>
  );
}
