import type { IFilePart } from '@holdfast/interface/model';
import type { IHistory } from './history.js';
import { describeFile, type ISection, readSections, type TBlock } from './sections.js';

/** Types that hold no script. Any other file, SVG included, is only offered for download. */
const PICTURES = ['image/png', 'image/jpeg', 'image/gif', 'image/webp'];

const POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'";

const STYLE = `
:root { color-scheme: light dark; font: 16px/1.5 system-ui, sans-serif; }
body { max-width: 52rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere; }
section { margin: 1rem 0; padding: 0.5rem 1rem; border-left: 3px solid #8886; }
section.user { border-color: #3b82f6; background: #3b82f614; }
section.event { border-color: #d97706; }
h2, summary { margin: 0; font-size: 0.875rem; }
pre { margin: 0.5rem 0; white-space: pre-wrap; font: inherit; }
details pre { font: 0.875rem/1.4 ui-monospace, monospace; }
img { max-width: 100%; }
`;

function escapeHtml(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

function renderFile(file: IFilePart, base64: string): string {
  const description = escapeHtml(describeFile(file));
  if (PICTURES.includes(file.mediaType))
    return `<img alt="${description}" src="data:${file.mediaType};base64,${base64}">`;

  const name = escapeHtml(file.name ?? 'file');
  return `<p><a download="${name}" href="data:application/octet-stream;base64,${base64}">${description}</a></p>`;
}

function renderText({ label, text }: TBlock & { type: 'text' }, kind: ISection['kind']): string {
  // A parser drops the first newline after the tag, so the text keeps its own.
  const body = `<pre>\n${escapeHtml(text)}</pre>`;
  const summary = label ?? (kind === 'tool' ? 'Output' : undefined);
  return summary ? `<details><summary>${escapeHtml(summary)}</summary>${body}</details>` : body;
}

export async function* toHtml(history: IHistory): AsyncGenerator<string> {
  const name = escapeHtml(history.name || history.sessionId);

  yield `<!doctype html>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<title>${name}</title>
<style>${STYLE}</style>
<h1>${name}</h1>
`;

  for await (const { kind, title, blocks } of readSections(history)) {
    yield `<section class="${kind}"><h2>${escapeHtml(title)}</h2>`;
    for (const block of blocks) {
      yield block.type === 'file' ? renderFile(block, await history.readBase64(block)) : renderText(block, kind);
    }
    yield '</section>\n';
  }
}
