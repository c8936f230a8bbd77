import {
  findNodeAtLocation,
  getNodeValue,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from 'jsonc-parser';
import type { z } from 'zod';
import { UsageError } from '../program/exit.js';
import { formatKey, type TKeyPath } from './key-path.js';
import { type ISettingsValues, settingsFileSchema } from './schema.js';
import { readSettingsText } from './settings-text.js';

/** Some settings, and where they were given. */
export interface ISettingsSource {
  values: ISettingsValues;
  /** Where a setting is, to start a message with: a file, line and key, or a flag. */
  locate(key: TKeyPath): string;
  /** What relative paths of extension modules start from. */
  path?: string;
}

/** The settings of a file. */
export interface ISettingsFile extends ISettingsSource {
  path: string;
}

function describeSyntax({ error }: ParseError): string {
  return printParseErrorCode(error)
    .replace(/\B[A-Z]/g, ' $&')
    .toLowerCase();
}

/** In JSON the later of two equal keys wins, which would silently drop a list of deny rules. */
function findRepeatedKey({ type, children = [] }: Node): Node | undefined {
  const keys = type === 'object' ? children.flatMap((property) => property.children?.[0] ?? []) : [];
  const names = keys.map(({ value }) => value);

  return keys.find(({ value }, index) => names.indexOf(value) < index) ?? children.map(findRepeatedKey).find(Boolean);
}

function describeIssue(issue: z.core.$ZodIssue): { key: TKeyPath; problem: string } {
  const key = issue.path.filter((part) => typeof part !== 'symbol');
  if (issue.code === 'unrecognized_keys') {
    return { key: [...key, ...issue.keys.slice(0, 1)], problem: 'there is no such setting. Check its spelling' };
  }
  return { key, problem: (issue.code === 'invalid_key' ? (issue.issues[0] ?? issue) : issue).message };
}

/** The node of a key or, if that is missing, of the nearest key above it. */
function nearestNode(root: Node | undefined, key: TKeyPath): Node | undefined {
  if (!root || key.length === 0) return root;

  const node = findNodeAtLocation(root, key);
  if (!node) return nearestNode(root, key.slice(0, -1));
  return node.parent?.type === 'property' ? node.parent : node;
}

/** Reads JSON with comments and trailing commas. Whatever is wrong is a usage error that names the line. */
export function parseSettings(path: string, text: string): ISettingsFile {
  const lineAt = (offset = 0): string => `${path}:${text.slice(0, offset).split(/\r\n?|\n/).length}`;

  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const [error] = errors;
  if (error)
    throw new UsageError(`${lineAt(error.offset)}: this is not valid JSON (${describeSyntax(error)}). Mend it.`);

  const repeated = root && findRepeatedKey(root);
  if (repeated) throw new UsageError(`${lineAt(repeated.offset)}: "${repeated.value}" is given twice. Join the two.`);

  const locate = (key: TKeyPath): string =>
    [lineAt(nearestNode(root, key)?.offset), formatKey(key)].filter(Boolean).join(': ');

  const parsed = settingsFileSchema.safeParse(root ? getNodeValue(root) : {});
  if (parsed.success) return { path, values: parsed.data, locate };

  const problems = parsed.error.issues.slice(0, 5).map(describeIssue);
  throw new UsageError(problems.map(({ key, problem }) => `${locate(key)}: ${problem}.`).join('\n'));
}

/** The settings of a file, which are none if it is not there. */
export function readSettingsFile(path: string): ISettingsFile {
  return parseSettings(path, readSettingsText(path).text);
}
