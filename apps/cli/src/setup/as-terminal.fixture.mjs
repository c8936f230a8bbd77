// Makes pipes pass for a terminal, so that readline takes keys.
process.stdin.isTTY = true;
process.stderr.isTTY = true;
