import { readBuiltInIntent, type TBuiltInIntent } from '@holdfast/interface/session';
import { useSession, useSessionEvent } from '@holdfast/react';
import { type ReactNode, useState } from 'react';
import { useCurrentSession } from '../shell/contexts.js';
import { driverId } from '../shell/driver.js';
import { navigate } from '../shell/route.js';
import { Code } from '../ui/code.js';
import { Dialog } from '../ui/dialog.js';
import { IconButton } from '../ui/icon.js';
import { useStoredText } from '../ui/stored-text.js';
import type { Draft } from './draft.js';

type TPick = Extract<TBuiltInIntent, { intent: 'pick' }>['data'];

/** The commands that start with what has been typed. */
export function CommandSuggestions({ draft }: { draft: Draft }): ReactNode {
  const session = useCurrentSession();
  const commands = useSession(session, () => session.listCommands());
  const text = useStoredText(draft.text);

  const matches = text.startsWith('/') ? commands.filter(({ name }) => `/${name}`.startsWith(text)) : [];
  if (matches.length === 0) return null;

  function choose(name: string): void {
    draft.text.set(`/${name} `);
    document.querySelector<HTMLElement>('.composer textarea')?.focus();
  }

  return (
    <ul className="tray" aria-label="Commands">
      {matches.map(({ name, description }) => (
        <li key={name}>
          <button type="button" className="list-button" onClick={() => choose(name)}>
            <code>/{name}</code>
            <span className="clip muted">{description}</span>
          </button>
        </li>
      ))}
    </ul>
  );
}

/** What a command said. It is for this tab only, and is no part of the conversation. */
export function CommandOutput({ text, onClose }: { text: string; onClose(): void }): ReactNode {
  return (
    <div role="status" className="command-output">
      <Code text={text} />
      <IconButton icon="close" label="Close the command's output" onClick={onClose} />
    </div>
  );
}

/** Does what a command asks of the tab that ran it: offers choices, or goes to another session. */
export function CommandIntents({ runCommand }: { runCommand(line: string): void }): ReactNode {
  const [pick, setPick] = useState<TPick>();

  useSessionEvent(useCurrentSession(), 'ui_intent', (event) => {
    const asked = event.driverId === driverId ? readBuiltInIntent(event) : undefined;

    if (asked?.intent === 'pick') setPick(asked.data);
    if (asked?.intent === 'switch_session') navigate(asked.data);
  });

  function choose(line: string): void {
    setPick(undefined);
    runCommand(line);
  }

  if (!pick) return null;

  return (
    <Dialog title={pick.title} onClose={() => setPick(undefined)}>
      <div>
        {pick.choices.map(({ line, label, isCurrent }) => (
          <button
            key={line}
            type="button"
            className="list-button"
            aria-current={isCurrent}
            onClick={() => choose(line)}
          >
            {label}
          </button>
        ))}
      </div>
    </Dialog>
  );
}
