import { isBlank, type TSessionEvent, type TTurnOutcome } from '@holdfast/interface/session';
import { note, write } from '../terminal/output.js';
import { describeProgress, STOP_NOTES } from '../terminal/wording.js';

function describeOutcome(outcome: TTurnOutcome): string | undefined {
  if (outcome.status === 'finished') return STOP_NOTES[outcome.stopReason];
  return outcome.status === 'failed' ? outcome.error.message : `The turn was ${outcome.reason}.`;
}

/** Shows a session's events as lines. Only a terminal gets text as it streams; a pipe gets each reply once, whole. */
export class ReplyPrinter {
  /** The text of the current try at a reply. */
  #received = '';
  /** What is on the screen of that reply, which may be from an earlier try. */
  #shown = '';
  #isMidLine = false;

  /** Shows one event. */
  show(event: TSessionEvent): void {
    if (event.type === 'text_delta') this.#stream(event.text, event.offset);
    if (event.type === 'agent_message') this.#finishReply(event.text);
    if (event.type === 'turn_end') this.#finishReply('');

    const line = event.type === 'turn_end' ? describeOutcome(event.outcome) : describeProgress(event);
    if (line === undefined) return;

    this.#endLine();
    note(line);
  }

  #stream(text: string, offset: number): void {
    if (offset === 0) this.#received = '';
    if (!process.stdout.isTTY || offset !== this.#received.length) return;

    this.#received += text;

    // A retry often repeats what is on the screen, so nothing is shown until it goes further or differs.
    if (!this.#shown.startsWith(this.#received)) this.#catchUp(this.#received);
  }

  #finishReply(text: string): void {
    if (!isBlank(text)) this.#catchUp(text);

    this.#endLine();
    this.#received = '';
    this.#shown = '';
  }

  #catchUp(text: string): void {
    if (!text.startsWith(this.#shown)) {
      this.#endLine();
      note('! The reply starts again, in other words.');
      this.#shown = '';
    }

    const news = text.slice(this.#shown.length);
    if (news === '') return;

    write(news);
    this.#shown = text;
    this.#isMidLine = !news.endsWith('\n');
  }

  #endLine(): void {
    if (this.#isMidLine) write('\n');
    this.#isMidLine = false;
  }
}
