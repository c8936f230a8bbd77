import './chat.css';
import { parseCommandLine } from '@holdfast/interface/command';
import { useSession } from '@holdfast/react';
import type { ReactNode } from 'react';
import { useCurrentSession } from '../shell/contexts.js';
import { driverId } from '../shell/driver.js';
import { Problem, useAction } from '../ui/action.js';
import { NotSent } from './aside.js';
import { CommandIntents } from './command-intents.js';
import { CommandStatus, startCommand, useCommands } from './commands.js';
import { Composer, type TDeliver } from './composer.js';
import { Conversation } from './conversation.js';
import { steer, submit } from './delivery.js';
import { draftFor } from './draft.js';
import { Queue } from './queue.js';
import { Settings } from './settings.js';
import { StatusLine } from './status-line.js';
import { stopTurn } from './stop.js';

function Controls(): ReactNode {
  const session = useCurrentSession();
  const turn = useSession(session, ({ turn }) => turn && { turnId: turn.turnId, isOwn: turn.driverId === driverId });
  const known = useSession(session, () => session.listCommands());
  const action = useAction();
  const draft = draftFor(session.getSessionId());
  const commands = useCommands(draft);

  /** A command runs whichever key sent it, and does not hold up what is typed next. */
  function orCommand(deliver: typeof submit): TDeliver {
    return async (message, { isLiteral }) => {
      commands.dismiss();
      if (isLiteral || !parseCommandLine(message.text)) return deliver(session, message);

      draft.remove(message.text, []);
      void commands.follow(startCommand(session, message));
    };
  }

  return (
    <div className="column stack chat-controls">
      <Queue />
      <NotSent sessionId={session.getSessionId()} />
      <CommandStatus commands={commands} draft={draft} />
      <CommandIntents runCommand={(text) => void commands.follow(startCommand(session, { text, files: [] }))} />
      <Problem error={action.error} />

      <Composer
        draft={draft}
        commands={known}
        send={orCommand(submit)}
        turn={turn && { ...turn, steer: orCommand(steer), stop: () => stopTurn(session, turn.turnId) }}
      >
        <Settings action={action} />
      </Composer>
      <StatusLine />
    </div>
  );
}

/** The conversation, and the controls that drive it. */
export function Chat(): ReactNode {
  return (
    <>
      <Conversation />
      <Controls />
    </>
  );
}
