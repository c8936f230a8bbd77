import type { IInteractiveSession, ISessionView } from '@holdfast/interface/session';
import { useCallback, useEffect, useMemo, useRef, useSyncExternalStore } from 'react';
import { isShallowEqual } from './shallow-equal.js';

/** The part of a session that {@link useSession} needs. */
export type TSessionSource = Pick<IInteractiveSession, 'getState' | 'subscribe'>;

interface ISelection {
  value: unknown;
}

const selectAll = (state: ISessionView): ISessionView => state;

/** The whole state of a session. The component renders again at every change, each streamed delta included. */
export function useSession(session: TSessionSource): ISessionView;
/**
 * A part of a session's state. The component renders again only when that part changes. Arrays and plain objects are
 * compared member by member unless `isEqual` is given, so a selector may build one.
 */
export function useSession<TSelected>(
  session: TSessionSource,
  select: (state: ISessionView) => TSelected,
  isEqual?: (first: TSelected, second: TSelected) => boolean,
): TSelected;
export function useSession(
  session: TSessionSource,
  select: (state: ISessionView) => unknown = selectAll,
  isEqual: (first: unknown, second: unknown) => boolean = isShallowEqual,
): unknown {
  const shown = useRef<ISelection | undefined>(undefined);
  const subscribe = useCallback((onChange: () => void) => session.subscribe(onChange), [session]);

  const getSelection = useMemo(() => {
    let last: { state: ISessionView; selection: ISelection } | undefined;

    function selectFrom(state: ISessionView): ISelection {
      const value = select(state);
      return shown.current && isEqual(shown.current.value, value) ? shown.current : { value };
    }

    return (): ISelection => {
      const state = session.getState();
      if (last?.state !== state) last = { state, selection: selectFrom(state) };
      return last.selection;
    };
  }, [session, select, isEqual]);

  const selection = useSyncExternalStore(subscribe, getSelection, getSelection);
  useEffect(() => {
    shown.current = selection;
  }, [selection]);

  return selection.value;
}
