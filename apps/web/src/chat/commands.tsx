import type { ICommandResult } from '@holdfast/interface/command';
import { type IInteractiveSession, isHoldfastError } from '@holdfast/interface/session';
import { type ReactNode, useEffect, useState } from 'react';
import { driverId } from '../shell/driver.js';
import { Problem } from '../ui/action.js';
import { useStoredText } from '../ui/stored-text.js';
import { Aside } from './aside.js';
import { readAttachment } from './attachments.js';
import type { Draft, IWritten } from './draft.js';
import { focusMessageBox } from './message-box.js';

/** A command that has been sent, and what will come of it. */
export interface IStartedCommand extends IWritten {
  result: Promise<ICommandResult>;
}

/** Sends a command's line and files. */
export function startCommand(session: IInteractiveSession, { text, files }: IWritten): IStartedCommand {
  const result = Promise.all(files.map(readAttachment)).then((attachments) =>
    session.executeCommand(text, { attachments, driverId }),
  );
  return { text, files, result };
}

const handedOver = new Map<Draft, IStartedCommand>();

/** Leaves a command for the chat that is about to show this draft. */
export function handOverCommand(draft: Draft, command: IStartedCommand): void {
  handedOver.set(draft, command);
}

/** Runs this tab's commands, any number at a time. */
interface ICommands {
  /** Shows that a command runs, and then what it says. Its files leave the draft once a turn has them. */
  follow(command: IStartedCommand): Promise<void>;
  /** Clears what the commands so far have said. */
  dismiss(): void;
  running: readonly { line: string }[];
  output: string;
  failure?: { line: string; error: unknown };
}

/** The line of a command that fails comes back into the message box, or above it if something else is being written. */
export function useCommands(draft: Draft): ICommands {
  const [running, setRunning] = useState<ICommands['running']>([]);
  const [said, setSaid] = useState<Pick<ICommands, 'output' | 'failure'>>({ output: '' });

  async function follow({ text: line, files, result: pending }: IStartedCommand): Promise<void> {
    const command = { line };
    setRunning((others) => [...others, command]);

    try {
      const result = await pending;
      if (!result.hasUnusedAttachments) draft.remove('', files);

      setSaid((last) => ({ ...last, output: [last.output, result.text].filter(Boolean).join('\n\n') }));
    } catch (error) {
      if (draft.text.get() === '') draft.keep(line);
      else draft.tell(`Not run: ${line}`);
      setSaid((last) => ({ ...last, failure: { line, error } }));
    } finally {
      setRunning((all) => all.filter((each) => each !== command));
    }
  }

  useEffect(() => {
    const command = handedOver.get(draft);
    handedOver.delete(draft);
    if (command) void follow(command);
  });

  return { ...said, running, follow, dismiss: () => setSaid({ output: '' }) };
}

/** What is running, and what has been said. A line such as `/tmp is full`, which names no command, can be sent as it is. */
export function CommandStatus({ commands, draft }: { commands: ICommands; draft: Draft }): ReactNode {
  const { running, output, failure, dismiss } = commands;
  const text = useStoredText(draft.text);
  const isUnknown = isHoldfastError(failure?.error, 'unknown_command') && text === failure?.line;

  function sendAsMessage(): void {
    draft.sendSoon({ isLiteral: true });
    focusMessageBox();
  }

  return (
    <>
      <Aside text={output} closeLabel="Close the command's output" onClose={dismiss} />
      {running.map(({ line }, index) => (
        <p key={index} role="status" className="activity">
          <span className="clip">Running {line}</span>
        </p>
      ))}
      {failure && (
        <div className="row wrap">
          <Problem error={failure.error} />
          {isUnknown && (
            <button type="button" className="button" onClick={sendAsMessage}>
              Send as a message
            </button>
          )}
        </div>
      )}
    </>
  );
}
