import { FIGURES, formatValue, type IFigure } from './figures.js';
import { cellOf, type IRun, medianOf } from './results.js';
import { warningOf } from './tables.js';

const PANELS: readonly IFigure[] = [
  FIGURES.turn100,
  FIGURES.turn1000,
  FIGURES.deltas,
  FIGURES.reopen,
  FIGURES.list,
  FIGURES.heap,
  FIGURES.import,
  FIGURES.size,
];

const COLUMNS = 2;
const MARGIN = 24;
const PANEL_WIDTH = 416;
const NAME_WIDTH = 122;
const BAR_WIDTH = 200;
const ROW_HEIGHT = 20;
const TITLE_HEIGHT = 26;
const PANEL_GAP = 22;

/** A bar is cut short past this many times the shortest but one, or one slow system would flatten all the rest. */
const LONGEST_BAR = 25;

/** It brings its own background, because a page's theme need not be the one that the browser prefers. */
const STYLE = `
text { font: 13px system-ui, -apple-system, "Segoe UI", Helvetica, Arial, sans-serif; fill: #1f2328 }
.page { fill: #ffffff; stroke: #d1d9e0 } .gap { fill: #ffffff }
.title { font-size: 14px; font-weight: 600 } .note { fill: #59636e; font-size: 12px; font-weight: 400 }
.holdfast { fill: #0969da } .peer { fill: #9aa4af }
@media (prefers-color-scheme: dark) {
  text { fill: #e6edf3 } .page { fill: #0d1117; stroke: #3d444d } .gap { fill: #0d1117 } .note { fill: #9198a1 }
  .holdfast { fill: #4493f8 } .peer { fill: #656c76 }
}`;

function escapeText(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
}

function fullScaleOf(run: IRun, figure: IFigure): number {
  const values = run.systems
    .flatMap(({ id }) => medianOf(run, figure, id) ?? [])
    .sort((first, second) => first - second);
  const longest = values.at(-1) ?? 1;
  return figure.unit === 'per second' ? longest : Math.min(longest, (values[1] ?? longest) * LONGEST_BAR);
}

function barOf(kind: string, share: number, label: string): string {
  const width = Math.max(1.5, Math.min(1, share) * BAR_WIDTH);
  const cut = share > 1 ? `<path class="gap" d="M${NAME_WIDTH + BAR_WIDTH - 16} -12h4l-5 15h-4z"/>` : '';

  return (
    `<rect class="${kind}" x="${NAME_WIDTH}" y="-11" width="${width.toFixed(1)}" height="13" rx="1.5"/>${cut}` +
    `<text x="${(NAME_WIDTH + width + 6).toFixed(1)}">${label}</text>`
  );
}

function rowsOf(run: IRun, figure: IFigure): string[] {
  const fullScale = fullScaleOf(run, figure);

  return run.systems.flatMap(({ id, kind, name }) => {
    const cell = cellOf(run, figure, id);
    if (!cell || cell.status === 'not applicable') return [];

    const content =
      cell.status === 'measured'
        ? barOf(kind, cell.value / fullScale, formatValue(cell.value, figure.unit))
        : `<text class="note" x="${NAME_WIDTH}">capped: ${escapeText(cell.note)}</text>`;
    return [`<text x="${NAME_WIDTH - 8}" text-anchor="end">${escapeText(name)}</text>${content}`];
  });
}

function panelOf(figure: IFigure, rows: readonly string[], x: number, y: number): string {
  const direction = figure.unit === 'per second' ? 'more is better' : 'less is better';

  return [
    `<g transform="translate(${x} ${y})">`,
    `<text class="title">${figure.label}<tspan class="note" dx="8">${direction}</tspan></text>`,
    ...rows.map((row, index) => `<g transform="translate(0 ${TITLE_HEIGHT + index * ROW_HEIGHT})">${row}</g>`),
    '</g>',
  ].join('\n');
}

/** The main figures as bars from zero, in a small panel each. */
export function chartOf(run: IRun): string {
  const drawn: string[] = [];
  let y = MARGIN + 12;

  for (let first = 0; first < PANELS.length; first += COLUMNS) {
    const line = PANELS.slice(first, first + COLUMNS).map((figure) => ({ figure, rows: rowsOf(run, figure) }));
    drawn.push(...line.map(({ figure, rows }, column) => panelOf(figure, rows, MARGIN + column * PANEL_WIDTH, y)));
    y += TITLE_HEIGHT + Math.max(...line.map(({ rows }) => rows.length)) * ROW_HEIGHT + PANEL_GAP;
  }

  const footer = `Node ${run.node}, ${run.date}. A bar with a gap is cut short. ${warningOf(run)}`;
  const [width, height] = [2 * MARGIN + COLUMNS * PANEL_WIDTH, y + MARGIN - 8];

  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" width="${width}" height="${height}" role="img">`,
    '<title>Holdfast beside its peers</title>',
    `<style>${STYLE}\n</style>`,
    `<rect class="page" x="0.5" y="0.5" width="${width - 1}" height="${height - 1}" rx="8"/>`,
    ...drawn,
    `<text class="note" x="${MARGIN}" y="${y - 4}">${footer}</text>`,
    '</svg>\n',
  ].join('\n');
}
