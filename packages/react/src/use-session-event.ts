import type { ISessionEvents, TEventOf, TInteractiveEventName } from '@holdfast/interface/session';
import { useEffect, useRef } from 'react';

/** Listens to one kind of event while the component is mounted. The listener may be a new function at each render. */
export function useSessionEvent<TName extends TInteractiveEventName>(
  session: Pick<ISessionEvents, 'on' | 'off'>,
  name: TName,
  listener: (event: TEventOf<TName>) => unknown,
): void {
  const latest = useRef(listener);
  useEffect(() => {
    latest.current = listener;
  });

  useEffect(() => {
    const forward = (event: TEventOf<TName>): unknown => latest.current(event);

    session.on(name, forward);
    return () => session.off(name, forward);
  }, [session, name]);
}
