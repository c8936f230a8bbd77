import { type ReactNode, useLayoutEffect } from 'react';
import { Select } from '../ui/select.js';
import { storedText, useStoredText } from '../ui/stored-text.js';

const theme = storedText('localStorage', 'theme');
const THEMES = { '': 'System', light: 'Light', dark: 'Dark' };

/** Gives the page the chosen theme. With none, it follows the system. */
export function useAppliedTheme(): void {
  const chosen = useStoredText(theme);

  useLayoutEffect(() => {
    document.documentElement.dataset.theme = chosen;
  }, [chosen]);
}

/** Chooses the theme. */
export function ThemeSelect(): ReactNode {
  return <Select<string> label="Theme" value={useStoredText(theme)} choices={THEMES} onChange={theme.set} />;
}
