import type { IHistory } from './history.js';
import { describeFile, readSections, type TBlock } from './sections.js';

/** One line in which nothing is markup. */
function plain(text: string): string {
  return text.replace(/\s+/g, ' ').replace(/[\\`*_[\]<>&#|~$@]|:(?=\/)|(?<=www)\./gi, '\\$&');
}

/** A fence is longer than any run of backticks in its text, which therefore cannot end it. */
function fenced(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((length, run) => Math.max(length, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}text\n${text}\n${fence}\n`;
}

function render(block: TBlock): string {
  if (block.type === 'file') return `Attached: ${plain(describeFile(block))}\n`;
  return block.label ? `${plain(block.label)}:\n\n${fenced(block.text)}` : fenced(block.text);
}

export async function* toMarkdown(history: IHistory): AsyncGenerator<string> {
  yield `# ${plain(history.name || history.sessionId)}\n`;

  for await (const { title, blocks } of readSections(history)) {
    yield [`\n## ${plain(title)}\n`, ...blocks.map(render)].join('\n');
  }
}
