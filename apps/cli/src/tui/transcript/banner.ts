import { homedir } from 'node:os';
import type { ISessionView } from '@holdfast/interface/session';
import { paragraph } from '../text/lines.js';
import type { TBlock } from './blocks.js';

function shortened(folder: string): string {
  const home = homedir();
  return folder === home || folder.startsWith(`${home}/`) ? `~${folder.slice(home.length)}` : folder;
}

/** Says which session this is, and where it runs. */
export function bannerBlock({ sessionId, name, cwd }: ISessionView, url: string | undefined): TBlock {
  const place = url === undefined ? cwd && shortened(cwd) : [cwd, url].filter(Boolean).join(' at ');
  const details = [place, `session ${name ?? sessionId}`].filter(Boolean).join('\n');

  return (page) => {
    const { accent, bold, muted } = page.theme;
    return [bold(accent('◆ Holdfast')), ...paragraph('  ', details, page, muted)];
  };
}
