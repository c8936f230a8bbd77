import {
  attachChannel,
  type IAgentDriver,
  type IInteractiveSession,
  type InteractionEvent,
} from '@holdfast/interface/session';
import { type IProgrammaticChannelOptions, ProgrammaticInteractionChannel } from './programmatic-channel.js';

/** Makes a driver for any session, local or remote. The handle stays the caller's to release. */
export function createAgentDriver(session: IInteractiveSession, options?: IProgrammaticChannelOptions): IAgentDriver {
  const channel = new ProgrammaticInteractionChannel(options);
  let detach: (() => void) | undefined;

  return {
    events: channel.events,
    queuePermission: (answer, reason) => channel.queuePermission(answer, reason),
    queueAnswer: (answer) => channel.queueAnswer(answer),

    async start(): Promise<void> {
      detach ??= attachChannel(session, channel);
      await channel.whenIdle();
    },

    async send(line): Promise<InteractionEvent[]> {
      const start = channel.events.length;
      await channel.submit(line);
      await channel.whenIdle();
      return channel.events.slice(start);
    },

    async stop(): Promise<void> {
      detach?.();
      detach = undefined;
    },
  };
}
