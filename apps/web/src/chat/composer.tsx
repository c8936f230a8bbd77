import './composer.css';
import type { ICommandInfo } from '@holdfast/interface/command';
import { createError } from '@holdfast/interface/session';
import { useConnectionState } from '@holdfast/react';
import { type ClipboardEvent, type DragEvent, type KeyboardEvent, type ReactNode, useEffect } from 'react';
import { useHost } from '../shell/contexts.js';
import { Problem, useAction } from '../ui/action.js';
import { useHasBeenSeen } from '../ui/guard.js';
import { IconButton } from '../ui/icon.js';
import { useStoredText } from '../ui/stored-text.js';
import { AttachButton, AttachedFiles } from './attachments.js';
import { type Draft, type ISendOptions, type IWritten, useDraftFiles } from './draft.js';
import { isSendKey, isTouchScreen } from './message-box.js';
import { useSuggestions } from './suggestions.js';

/** Takes the message out of the draft once it is safe elsewhere, and resolves then. */
export type TDeliver = (message: IWritten, options: ISendOptions) => Promise<unknown>;

interface IProps {
  draft: Draft;
  /** Those to suggest after a slash. */
  commands?: readonly ICommandInfo[];
  send: TDeliver;
  /** Given while a turn runs, when `send` queues. */
  turn?: { turnId: string; isOwn: boolean; steer: TDeliver; stop(): Promise<void> };
  /** Controls to show under the text. */
  children?: ReactNode;
}

/** Where messages are written. A draft is cleared only once the server has it. */
export function Composer({ draft, commands = [], send, turn, children }: IProps): ReactNode {
  const text = useStoredText(draft.text);
  const files = useDraftFiles(draft);
  const { status } = useConnectionState(useHost());
  const suggestions = useSuggestions(draft, commands);
  const sending = useAction();
  const stopping = useAction();
  const hasSeenTurn = useHasBeenSeen(turn?.turnId ?? '');

  // Whoever has just sent a message may take it back at once.
  const canStop = turn !== undefined && (turn.isOwn || hasSeenTurn);

  const hasContent = text.trim() !== '' || files.length > 0;
  const canSend = hasContent && status === 'connected' && !sending.isPending;

  function deliverBy(deliver: TDeliver, options: ISendOptions = {}): void {
    if (!hasContent || sending.isPending) return;

    void sending.run(async () => {
      if (status !== 'connected')
        throw createError('disconnected', 'Not sent, as there was no connection. Send it again.');

      await deliver({ text, files }, options);
    });
  }

  useEffect(() => {
    function sendIfDue(): void {
      const options = sending.isPending ? undefined : draft.takeDue();
      if (options) deliverBy(send, options);
    }

    sendIfDue();
    return draft.onChange(sendIfDue);
  });

  function stop(): void {
    if (canStop) void stopping.run(turn.stop);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.nativeEvent.isComposing || suggestions.takeKey(event)) return;
    if (event.key === 'Escape') stop();
    if (!isSendKey(event)) return;

    event.preventDefault();
    deliverBy(turn && (event.ctrlKey || event.metaKey) ? turn.steer : send);
  }

  function attachFrom(event: ClipboardEvent | DragEvent, { files: given }: DataTransfer): void {
    if (given.length === 0) return;

    event.preventDefault();
    draft.attach(given);
  }

  return (
    <>
      <Problem error={sending.error} />
      <Problem error={stopping.error} />
      {suggestions.list}
      <div className="composer">
        <AttachedFiles draft={draft} />
        <textarea
          aria-label="Message"
          {...suggestions.aria}
          placeholder={turn ? 'Queue a message, or steer this turn' : 'Write a message'}
          // biome-ignore lint/a11y/noAutofocus: writing is what the page is for, unless a keyboard would cover it or a search is being typed
          autoFocus={!isTouchScreen() && !document.activeElement?.matches('[type=search]')}
          value={text}
          onChange={(event) => draft.text.set(event.target.value)}
          onKeyDown={onKeyDown}
          onPaste={(event) => attachFrom(event, event.clipboardData)}
          onDrop={(event) => attachFrom(event, event.dataTransfer)}
        />

        <div className="composer-controls">
          <AttachButton draft={draft} />
          {children && <div className="composer-settings">{children}</div>}
          <div className="row composer-actions">
            {turn && hasContent && (
              <button
                type="button"
                className="button"
                title="Show it to the model in this turn (Ctrl+Enter)"
                disabled={!canSend}
                onClick={() => deliverBy(turn.steer)}
              >
                Steer
              </button>
            )}
            {turn && (
              <IconButton
                key={turn.turnId}
                icon="stop"
                label="Stop"
                className="outlined"
                aria-disabled={!canStop}
                onClick={stop}
              />
            )}
            <IconButton
              icon="up"
              label={turn ? 'Queue' : 'Send'}
              className="primary"
              disabled={!canSend}
              onClick={() => deliverBy(send)}
            />
          </div>
        </div>
      </div>
    </>
  );
}
