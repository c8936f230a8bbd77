import './chat.css';
import { parseCommandLine } from '@holdfast/interface/command';
import { useSession } from '@holdfast/react';
import { type ReactNode, useState } from 'react';
import { MessageList } from '../messages/message-list.js';
import { OpenPrompts } from '../prompts/open-prompts.js';
import { useCurrentSession } from '../shell/contexts.js';
import { driverId } from '../shell/driver.js';
import { Problem, useAction } from '../ui/action.js';
import { Placeholder } from '../ui/placeholder.js';
import { CommandIntents, CommandOutput, CommandSuggestions } from './commands.js';
import { Composer, type TDeliver } from './composer.js';
import { draftFor } from './draft.js';
import { Activity, LiveOutput, LiveReply } from './progress.js';
import { Queue } from './queue.js';
import { Settings } from './settings.js';
import { StatusLine } from './status-line.js';

function Conversation(): ReactNode {
  const session = useCurrentSession();
  const { messages, summary } = useSession(session, ({ messages, summary }) => ({ messages, summary }));

  return (
    <MessageList messages={messages} summary={summary}>
      {messages.length === 0 && !summary && (
        <Placeholder title="Nothing here yet" hasLogo>
          <p>
            Write a message below, or type <code>/</code> for commands.
          </p>
        </Placeholder>
      )}
      <LiveReply />
      <div className="stack conversation-end">
        <LiveOutput />
        <OpenPrompts />
        <Activity />
      </div>
    </MessageList>
  );
}

function Controls(): ReactNode {
  const session = useCurrentSession();
  const turnId = useSession(session, (state) => state.turn?.turnId);
  const action = useAction();
  const [commandOutput, setCommandOutput] = useState('');
  const draft = draftFor(session.getSessionId());

  async function runCommand(line: string): Promise<void> {
    setCommandOutput((await session.executeCommand(line, { driverId })).text);
  }

  const send: TDeliver = (text, attachments) => {
    setCommandOutput('');

    const isCommand = attachments.length === 0 && parseCommandLine(text);
    return isCommand ? runCommand(text) : session.submit(text, { attachments, driverId });
  };

  const steer: TDeliver = (text, attachments) => session.inject(text, { attachments, driverId });
  const stop = (): Promise<void> => session.abort({ turnId });

  return (
    <div className="column stack chat-controls">
      <Queue />
      {commandOutput && <CommandOutput text={commandOutput} onClose={() => setCommandOutput('')} />}
      <CommandSuggestions draft={draft} />
      <CommandIntents runCommand={(line) => action.run(() => runCommand(line))} />
      <Problem error={action.error} />

      <Composer draft={draft} send={send} turn={turnId === undefined ? undefined : { steer, stop }}>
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
