import chalk, { Chalk } from 'chalk';

/** The themes. `plain` has bold and faint text, and no colour. */
export const THEME_NAMES = ['dark', 'light', 'plain'] as const;

/** The name of a theme. */
export type TThemeName = (typeof THEME_NAMES)[number];

/** Gives text a style. */
export type TPaint = (text: string) => string;

/** Numbers of the 256-colour palette, which looks the same in every terminal. */
const DARK = { accent: 80, muted: 246, good: 114, bad: 210, caution: 221, keyword: 183, literal: 216, name: 111 };
const LIGHT = { accent: 24, muted: 242, good: 28, bad: 160, caution: 130, keyword: 91, literal: 130, name: 26 };

type TRole = keyof typeof DARK;

/** A style for each thing that text can mean. */
export interface ITheme extends Record<TRole | 'bold' | 'italic' | 'underline' | 'strikethrough' | 'inverse', TPaint> {
  /** For Ink's borders. */
  borders: { quiet?: string; active?: string };
}

/** Makes a theme, with no more colours than the terminal has. */
export function createTheme(name: TThemeName): ITheme {
  const styles = new Chalk({ level: chalk.level || 1 });
  const palette = name === 'light' ? LIGHT : DARK;
  const isPlain = name === 'plain';

  function paint(role: TRole, basic: TPaint, plain: TPaint = String): TPaint {
    if (isPlain) return plain;
    return styles.level > 1 ? styles.ansi256(palette[role]) : basic;
  }

  return {
    accent: paint('accent', styles.cyan, styles.bold),
    muted: paint('muted', styles.dim, styles.dim),
    good: paint('good', styles.green),
    bad: paint('bad', styles.red),
    caution: paint('caution', styles.yellow),
    keyword: paint('keyword', styles.magenta),
    literal: paint('literal', styles.yellow),
    name: paint('name', styles.blue),
    bold: styles.bold,
    italic: styles.italic,
    underline: styles.underline,
    strikethrough: styles.strikethrough,
    inverse: styles.inverse,
    borders: isPlain || styles.level < 2 ? {} : { quiet: 'ansi256(244)', active: `ansi256(${palette.accent})` },
  };
}
