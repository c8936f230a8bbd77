import { UsageError } from '../../program/exit.js';
import { THEME_NAMES, type TThemeName } from '../theme.js';

const ESCAPE = '\u001b';
const BELL = '\u0007';

/** Asks for the background colour and then for the device's attributes, which every terminal answers. */
const QUESTIONS = `${ESCAPE}]11;?${BELL}${ESCAPE}[c`;
const COLOUR_ANSWER = new RegExp(`${ESCAPE}\\]11;rgba?:([\\da-f/]+)(?:${BELL}|${ESCAPE}\\\\)`, 'i');
const LAST_ANSWER = new RegExp(`${ESCAPE}\\[\\?[\\d;]*c`);
const PATIENCE_MS = 1000;

function askTerminal(): Promise<string> {
  const { stdin, stdout } = process;
  let heard = '';

  return new Promise((resolve) => {
    const timer = setTimeout(finish, PATIENCE_MS);

    function hear(text: string): void {
      heard += text;
      if (LAST_ANSWER.test(heard)) finish();
    }

    function finish(): void {
      clearTimeout(timer);
      stdin.off('data', hear).pause();

      const typedAhead = heard.replace(COLOUR_ANSWER, '').replace(LAST_ANSWER, '');
      if (typedAhead) stdin.unshift(typedAhead, 'utf8');
      resolve(heard);
    }

    stdin.setEncoding('utf8').on('data', hear).resume();
    stdout.write(QUESTIONS);
  });
}

function isLight(colour: string): boolean {
  const [red = 0, green = 0, blue = 0] = colour.split('/').map((hex) => Number.parseInt(hex, 16) / 16 ** hex.length);
  return 0.3 * red + 0.59 * green + 0.11 * blue > 0.5;
}

/** The theme that the environment names, or else the one that suits the background. Input must be in raw mode. */
export async function chooseTheme(): Promise<TThemeName> {
  const { HOLDFAST_THEME: wanted, NO_COLOR, COLORFGBG = '' } = process.env;
  if (NO_COLOR) return 'plain';

  const named = THEME_NAMES.find((name) => name === wanted);
  if (named) return named;
  if (wanted) throw new UsageError(`HOLDFAST_THEME is "${wanted}". Set it to one of: ${THEME_NAMES.join(', ')}.`);

  const colour = COLOUR_ANSWER.exec(await askTerminal())?.[1];
  const hasLightBackground = colour ? isLight(colour) : /;(7|15)$/.test(COLORFGBG);
  return hasLightBackground ? 'light' : 'dark';
}
