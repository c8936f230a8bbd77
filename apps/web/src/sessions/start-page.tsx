import { parseCommandLine } from '@holdfast/interface/command';
import type { IInteractiveSession } from '@holdfast/interface/session';
import { type ReactNode, useState } from 'react';
import { NotSent } from '../chat/aside.js';
import { CommandStatus, handOverCommand, useCommands } from '../chat/commands.js';
import { Composer, type TDeliver } from '../chat/composer.js';
import { draftFor, type IWritten } from '../chat/draft.js';
import { PickDialog, type TPick } from '../chat/pick-dialog.js';
import { useHost } from '../shell/contexts.js';
import { navigate } from '../shell/route.js';
import { Problem, useAction } from '../ui/action.js';
import { Placeholder } from '../ui/placeholder.js';
import { runFirstCommand } from './first-command.js';
import { TabTitle } from './inbox.js';
import { announceListChange } from './use-live-list.js';

/** What is shown when no session is chosen. The first message creates one. */
export function StartPage({ menu }: { menu: ReactNode }): ReactNode {
  const host = useHost();
  const draft = draftFor();
  const commands = useCommands(draft);
  const choosing = useAction();
  const [pick, setPick] = useState<TPick>();

  /** Only a session can run a command. One that the command has left empty, as `/help` does, is not kept. */
  async function startWithCommand(session: IInteractiveSession, message: IWritten): Promise<void> {
    const sessionId = session.getSessionId();
    const { command, isUsed, intent } = await runFirstCommand(session, message);

    if (isUsed) {
      draft.remove(message.text, message.files);
      draftFor(sessionId).attach(message.files);
      handOverCommand(draftFor(sessionId), command);
      navigate({ sessionId });
      await Promise.allSettled([command.result]);
      return session.release();
    }

    draft.remove(message.text, []);
    await commands.follow(command);
    if (intent?.intent === 'pick') setPick(intent.data);
    if (intent?.intent === 'switch_session') navigate(intent.data);

    await session.release();
    await host.deleteSession(sessionId).then(announceListChange);
  }

  const start: TDeliver = async (message, options) => {
    commands.dismiss();
    const session = await host.session();
    const sessionId = session.getSessionId();
    if (!options.isLiteral && parseCommandLine(message.text)) return startWithCommand(session, message);

    // The chat sends a message, because that is where its result, or a refusal, is shown.
    draft.handTo(draftFor(sessionId), message, options);
    navigate({ sessionId });
    await session.release();
  };

  const runChosen = (text: string): void => void choosing.run(() => start({ text, files: [] }, {}));

  return (
    <>
      <header className="page-head bare">
        <TabTitle />
        {menu}
        <h1 className="unseen">Holdfast</h1>
      </header>
      <div className="column stack start">
        <Placeholder title="What shall we work on?" hasLogo>
          <p>The session runs on the server. Close this tab, and it carries on.</p>
        </Placeholder>
        <NotSent sessionId="" />
        <CommandStatus commands={commands} draft={draft} />
        {pick && <PickDialog pick={pick} runCommand={runChosen} onClose={() => setPick(undefined)} />}
        <Problem error={choosing.error} />
        <Composer draft={draft} send={start} />
      </div>
    </>
  );
}
