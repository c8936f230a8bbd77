import { InvalidArgumentError, Option } from 'commander';

const DEFAULT_PORT = 4653;
const LAST_PORT = 65_535;

/** Where to listen, and who may connect. */
export interface IServeFlags {
  port: number;
  host: string;
  token?: string;
  allowHost?: string[];
  allowOrigin?: string[];
}

function port(text: string): number {
  if (/^\d{1,5}$/.test(text) && Number(text) <= LAST_PORT) return Number(text);
  throw new InvalidArgumentError(`It must be a whole number from 0 to ${LAST_PORT}.`);
}

/** Node takes an empty address, as an unset shell variable gives, to mean every address. */
function address(text: string): string {
  if (/^\S+$/.test(text)) return text;
  throw new InvalidArgumentError('It must be an address or a host name.');
}

/** The flags of {@link IServeFlags}. */
export function serveFlags(): Option[] {
  return [
    new Option('--port <port>', 'the port to listen on; 0 takes a free one').argParser(port).default(DEFAULT_PORT),
    new Option('--host <address>', 'the address to listen on').argParser(address).default('127.0.0.1'),
    new Option('--token <token>', 'what clients must send (default: $HOLDFAST_TOKEN or a random one)'),
    new Option('--allow-host <names...>', 'other names that the server goes by'),
    new Option('--allow-origin <origins...>', 'other origins whose pages may use it'),
  ];
}
