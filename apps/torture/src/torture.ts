import { Command } from 'commander';

const program = new Command('torture').description("Puts Holdfast's guarantees under strain.");

await program.parseAsync();
