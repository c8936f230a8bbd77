import { Box, Text } from 'ink';
import type { ReactNode } from 'react';

/** Lines that are already styled. Each takes one row, whatever the width. */
export function Lines({ lines }: { lines: readonly string[] }): ReactNode {
  return (
    <Box flexDirection="column" flexShrink={0}>
      {lines.map((line, row) => (
        <Text key={row} wrap="truncate-end">
          {line || ' '}
        </Text>
      ))}
    </Box>
  );
}
