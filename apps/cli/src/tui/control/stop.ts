import { describeWithdrawn, isWritten } from '@holdfast/interface/log';
import type { ISessionView } from '@holdfast/interface/session';
import type { Pause } from '../../chat/pause.js';
import type { TTone } from '../transcript/blocks.js';
import { type IWriter, putBack } from './put-back.js';

/** What stopping needs of a chat. */
export interface IStopper extends IWriter {
  readonly driverId: string;
  readonly view: ISessionView;
  readonly turnPause: Pause;
  say(text: string, tone?: TTone): void;
}

/** Stops the turn that is shown, and takes back all that waited for it, so that nothing starts. */
export function stop(chat: IStopper): void {
  const { session, view, turnPause } = chat;
  if (turnPause.isOn) return;

  chat.attempt(async () => {
    const { withdrawn } = await session.stop({ turnId: view.turn?.turnId });

    for (const turn of withdrawn) if (!isWritten(turn)) chat.say(describeWithdrawn(turn), 'caution');
    await putBack(chat, withdrawn.filter(isWritten));
  });
}
