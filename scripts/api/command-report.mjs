// Reports the commands, arguments and flags of the command line.
import { document, indent, sorted } from './layout.mjs';

function describeFlag({ flags, argChoices, defaultValue, envVar, mandatory }) {
  const facts = [
    mandatory && 'required',
    argChoices && `one of ${argChoices.join(', ')}`,
    defaultValue !== undefined && `default ${JSON.stringify(defaultValue)}`,
    envVar && `or $${envVar}`,
  ].filter(Boolean);
  return facts.length > 0 ? `${flags} (${facts.join('; ')})` : flags;
}

function describeArgument(argument) {
  const name = argument.name() + (argument.variadic ? '...' : '');
  return argument.required ? `<${name}>` : `[${name}]`;
}

function describeCommands(command, parents) {
  const path = [...parents, [command.name(), ...command.aliases()].join('|')];
  const usage = [...path, ...command.registeredArguments.map(describeArgument)].join(' ');
  const flags = sorted(command.options.map(describeFlag)).map(indent);

  return [[usage, ...flags].join('\n'), ...command.commands.flatMap((child) => describeCommands(child, path))];
}

export function reportCommands(program) {
  return document(sorted(describeCommands(program, [])));
}
