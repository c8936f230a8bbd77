import { Command } from 'commander';
import { fuzzCommand } from './fuzz/command.js';
import { killsCommand } from './kills/command.js';
import { sabotageCommand } from './simulation/sabotage-command.js';
import { simulateCommand } from './simulation/simulate-command.js';
import { soakCommand } from './soak/command.js';

const program = new Command('torture').description("Puts Holdfast's guarantees under strain.");

program.addCommand(simulateCommand());
program.addCommand(sabotageCommand());
program.addCommand(killsCommand());
program.addCommand(fuzzCommand());
program.addCommand(soakCommand());

await program.parseAsync();
