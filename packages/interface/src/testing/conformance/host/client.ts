import type { TEventOf, TInteractiveEventName, TSessionEvent } from '../../../session/contract/events.js';
import type { IInteractiveSession } from '../../../session/contract/session.js';
import type { ISubmitOptions, ITurnHandle } from '../../../session/contract/slices.js';
import type { TReportError } from '../../../session/link/listeners.js';
import { sessionFromLink } from '../../../session/link/session-from-link.js';
import type { TEntry } from '../../../session/log/entries.js';
import type { ISessionLink, TSessionUpdate } from '../../../session/ports/link.js';
import type { TPrompt } from '../../../session/state/state.js';
import { createWaiters } from '../../waiters.js';
import { SAY } from './model-and-tools.js';

/** A turn that waits for a person. */
export interface IPromptedTurn extends ITurnHandle {
  prompt: TPrompt;
  promptId: string;
}

/** A session, with its link and all the events that it has had. */
export interface IClient {
  sessionId: string;
  link: ISessionLink;
  session: IInteractiveSession;
  events: readonly TSessionEvent[];
  eventsOf<TName extends TInteractiveEventName>(name: TName): TEventOf<TName>[];
  /** Resolves with the first such event, whether it has come already or is still to come. */
  waitFor<TName extends TInteractiveEventName>(name: TName, turnId?: string): Promise<TEventOf<TName>>;
  /** Resolves as soon as this gives something other than `undefined`. It is tried again after each event. */
  until<TValue>(find: () => TValue | undefined): Promise<TValue>;
  /** Starts a turn, and resolves when its reply has got as far as "Holding", where it stays until it is released. */
  hold(options?: ISubmitOptions): Promise<ITurnHandle>;
  /** Starts a turn that calls a tool, and resolves when that waits for a person. */
  prompt(toolName: string, target?: string): Promise<IPromptedTurn>;
}

/** Makes a link into a client. */
export async function connectClient(link: ISessionLink, onError: TReportError): Promise<IClient> {
  const session = await sessionFromLink(link, { onError });
  const events: TSessionEvent[] = [];
  const { until, notify } = createWaiters();

  session.subscribe((event) => {
    events.push(event);
    notify();
  });

  function eventsOf<TName extends TInteractiveEventName>(name: TName): TEventOf<TName>[] {
    return events.filter((event): event is TEventOf<TName> => event.type === name);
  }

  const isAbout = (event: TSessionEvent, turnId?: string): boolean =>
    turnId === undefined || ('turnId' in event && event.turnId === turnId);

  return {
    sessionId: link.sessionId,
    link,
    session,
    events,
    eventsOf,
    until,
    waitFor: (name, turnId) => until(() => eventsOf(name).find((event) => isAbout(event, turnId))),

    async hold(options): Promise<ITurnHandle> {
      const handle = await session.submit(SAY.hold, options);
      await until(() => session.getState().reply?.text === 'Holding' || undefined);
      return handle;
    },

    async prompt(toolName, target): Promise<IPromptedTurn> {
      const handle = await session.submit(SAY.call(toolName, target));

      const prompt = await until(() => {
        const hasEnded = eventsOf('turn_end').some((event) => isAbout(event, handle.turnId));
        if (hasEnded) throw new Error(`Expected the call of ${toolName} to wait for a person, but its turn ended.`);
        return session.getOpenPrompts().find((open) => isAbout(open, handle.turnId));
      });
      return { ...handle, prompt, promptId: prompt.promptId };
    },
  };
}

/** All the updates that one watch has had. */
export interface IWatcher {
  updates: readonly TSessionUpdate[];
  entries(): TEntry[];
  /** The last cursor that it was given. */
  cursor(): string | undefined;
  /** Resolves with the first thing that `find` gives, now or after an update. */
  until<TFound>(find: () => TFound | undefined): Promise<TFound>;
  stop(): void;
}

/** Watches a link, and keeps what comes. */
export async function watchLink(link: ISessionLink, cursor?: string): Promise<IWatcher> {
  const updates: TSessionUpdate[] = [];
  const { until, notify } = createWaiters();

  function receive(update: TSessionUpdate): void {
    updates.push(update);
    notify();
  }

  return {
    updates,
    entries: () => updates.flatMap((update) => (update.type === 'commit' ? update.entries : [])),
    cursor: () => updates.findLast((update) => 'cursor' in update)?.cursor,
    until,
    stop: await link.watch(receive, { cursor }),
  };
}

/** Makes a call that the types would not allow, as a client in another language can. */
export function callUnchecked(link: ISessionLink, operation: string, args: unknown): Promise<unknown> {
  return Reflect.apply(link.call, link, [operation, args]);
}
