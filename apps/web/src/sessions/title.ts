/** What to call a session: its name, or else how it began. */
export function titleOf({ name, preview }: { name?: string; preview?: string }): string {
  return name || preview || 'New session';
}
