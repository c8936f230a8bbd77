import { type IHoldfastError, toErrorData } from '../../base/errors.js';
import type { ISessionLink, TUpdateListener } from '../ports/link.js';
import type { IFeed } from './feed.js';
import { callSafely, type TReportError } from './listeners.js';

/** The watches that one link has on a feed, and the end of that link. */
export interface ILinkWatchers extends Pick<ISessionLink, 'watch'> {
  /** Why the link has ended, once it has. */
  endedWith(): IHoldfastError | undefined;
  /** Tells the watchers why nothing more will come, and refuses later watches with the same error. */
  end(error: IHoldfastError): void;
}

/** Makes the watching half of a link. */
export function createLinkWatchers(feed: IFeed, report: TReportError): ILinkWatchers {
  const watchers = new Set<{ listener: TUpdateListener; stop(): void }>();
  let ending: IHoldfastError | undefined;

  function end(error: IHoldfastError): void {
    ending ??= error;

    for (const watcher of watchers) {
      watchers.delete(watcher);
      watcher.stop();
      callSafely(report, watcher.listener, { type: 'closed', error: toErrorData(error) });
    }
  }

  async function watch(listener: TUpdateListener, { cursor }: { cursor?: string } = {}): Promise<() => void> {
    if (ending) throw ending;

    const watcher = { listener, stop: await feed.watch(listener, cursor) };
    watchers.add(watcher);
    if (ending) end(ending);

    return () => {
      watchers.delete(watcher);
      watcher.stop();
    };
  }

  return { watch, end, endedWith: () => ending };
}
