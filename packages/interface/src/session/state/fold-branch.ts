import { messageAddedBy } from '../log/commits.js';
import type { TEntry } from '../log/entries.js';
import type { TMessage } from '../log/messages.js';
import { fileNote } from '../request/files.js';
import type { IBranch } from './state.js';

function withoutFiles(message: TMessage): TMessage {
  if (message.role === 'assistant' || message.content.every((part) => part.type !== 'file')) return message;

  const content = message.content.map((part) =>
    part.type === 'file' ? fileNote(part, 'the provider refused a file') : part,
  );
  return { ...message, content };
}

function append(branch: IBranch, messages: TMessage[]): IBranch {
  return messages.length === 0 ? branch : { ...branch, messages: branch.messages.concat(messages) };
}

/** How an entry that adds no message changes the branch, if it does. */
function editOf(entry: TEntry): ((branch: IBranch) => IBranch) | undefined {
  switch (entry.type) {
    case 'files_dropped':
      return (branch) => ({ ...branch, messages: branch.messages.map(withoutFiles) });
    case 'value_change':
      if (entry.scope !== 'branch') return undefined;
      return (branch) => ({ ...branch, values: { ...branch.values, [entry.name]: entry.value } });
    default:
      return undefined;
  }
}

/** Takes many entries at once, so that a run of new messages costs one copy of the list and not one each. */
export function foldBranch(start: IBranch, entries: readonly TEntry[]): IBranch {
  let branch = start;
  const added: TMessage[] = [];

  for (const entry of entries) {
    const message = messageAddedBy(entry);
    if (message) added.push(message);

    const edit = editOf(entry);
    if (edit) branch = edit(append(branch, added.splice(0)));
  }

  return append(branch, added);
}
