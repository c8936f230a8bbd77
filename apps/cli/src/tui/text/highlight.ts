import { refractor } from 'refractor';
import docker from 'refractor/docker';
import toml from 'refractor/toml';
import tsx from 'refractor/tsx';
import type { ITheme, TPaint } from '../theme.js';

/** Longer code is left plain, since it is highlighted again for each frame while it streams. */
const MAX_LENGTH = 30_000;

/** The grammar's kinds of token that get each style. */
const STYLES = [
  ['keyword', ['keyword', 'tag', 'atrule', 'important']],
  ['good', ['string', 'char', 'regex', 'attr-value', 'inserted']],
  ['bad', ['deleted']],
  ['literal', ['number', 'boolean', 'constant', 'symbol', 'variable']],
  ['name', ['function', 'property', 'attr-name', 'selector', 'key', 'title']],
  ['accent', ['class-name', 'builtin']],
  ['muted', ['comment', 'prolog', 'doctype']],
] as const;

type TNode = ReturnType<typeof refractor.highlight>['children'][number];

for (const grammar of [docker, toml, tsx]) refractor.register(grammar);

function paintNode(node: TNode, inherited: TPaint, theme: ITheme): string {
  if (node.type === 'text') return inherited(node.value);
  if (node.type !== 'element') return '';

  const kinds = [node.properties.className].flat();
  const [role] = STYLES.find(([, styled]) => styled.some((kind) => kinds.includes(kind))) ?? [];
  return node.children.map((child) => paintNode(child, role ? theme[role] : inherited, theme)).join('');
}

/** Colours printable code. A language that is not known stays plain. */
export function highlight(code: string, language: string, theme: ITheme): string {
  const grammar = language.toLowerCase();
  if (code.length > MAX_LENGTH || !refractor.listLanguages().includes(grammar)) return code;

  const { children } = refractor.highlight(code, grammar);
  return children.map((node) => paintNode(node, String, theme)).join('');
}
