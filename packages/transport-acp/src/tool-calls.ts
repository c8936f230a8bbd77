import { isAbsolute, resolve } from 'node:path';
import type { ContentBlock, ToolCall, ToolCallContent, ToolCallUpdate, ToolKind } from '@agentclientprotocol/sdk';
import { previewOf } from '@holdfast/interface/log';
import type {
  IInteractiveSession,
  IPermissionRequestEvent,
  IToolMessage,
  TJsonObject,
  TToolEffect,
} from '@holdfast/interface/session';
import { parsePatch, type StructuredPatch } from 'diff';
import { z } from 'zod';
import { blocksOf, fenced, textBlock } from './content.js';

const KINDS: Record<TToolEffect, ToolKind> = { inspect: 'read', modify: 'edit', execute: 'execute' };
const changeSchema = z.object({ path: z.string(), diff: z.string() });

interface ICall {
  callId: string;
  toolName: string;
  input: TJsonObject;
}

function content(block: ContentBlock): ToolCallContent {
  return { type: 'content', content: block };
}

/** Editors draw a call's text as Markdown, which output is not. */
export function outputContent(text: string, language?: string): ToolCallContent {
  return content(textBlock(fenced(text, language)));
}

/** A diff that was too long has lost its middle, and no longer parses. */
function patchOf(diff: string): StructuredPatch | undefined {
  try {
    return parsePatch(diff)[0];
  } catch {
    return undefined;
  }
}

function sideOf(lines: readonly string[], sign: '-' | '+'): string {
  const isOnSide = (line: string): boolean => line.startsWith(sign) || line.startsWith(' ');
  const endingAt = (index: number): string => (lines[index + 1]?.startsWith('\\') ? '' : '\n');

  return lines.map((line, index) => (isOnSide(line) ? line.slice(1) + endingAt(index) : '')).join('');
}

/** The protocol takes the text before and after, so each hunk is one diff. */
function diffContent(diff: string, path: string | undefined): ToolCallContent[] {
  const patch = patchOf(diff);
  if (!path || !isAbsolute(path) || !patch?.hunks.length) return [outputContent(diff, 'diff')];

  return patch.hunks.map(({ lines }) => ({
    type: 'diff',
    path,
    oldText: patch.oldFileName === '/dev/null' ? null : sideOf(lines, '-'),
    newText: sideOf(lines, '+'),
  }));
}

/** A call as an editor lists it. */
export function describeCall({ callId, toolName, input }: ICall, session: IInteractiveSession): ToolCall {
  const effect = session.listRuntimeTools().find(({ name }) => name === toolName)?.effect;
  const isSearch = effect === 'inspect' && typeof input.pattern === 'string';
  const subject = [input.command, input.pattern, input.path].find((value) => typeof value === 'string');
  const cwd = session.getCwd();

  return {
    toolCallId: callId,
    name: toolName,
    title: subject ? `${toolName} ${previewOf(subject)}` : toolName,
    kind: isSearch ? 'search' : effect ? KINDS[effect] : 'other',
    rawInput: input,
    ...(cwd && typeof input.path === 'string' && { locations: [{ path: resolve(cwd, input.path) }] }),
  };
}

/** Without a preview the whole input is shown, since a title is cut short and nobody should approve what they cannot see. */
function previewContent({ preview, input }: IPermissionRequestEvent, path: string | undefined): ToolCallContent[] {
  if (!preview) return [outputContent(JSON.stringify(input, null, 2), 'json')];
  if (preview.format === 'diff') return diffContent(preview.text, path);
  return [preview.format === 'markdown' ? content(textBlock(preview.text)) : outputContent(preview.text)];
}

/** A call that waits for approval, with what it would do. */
export function describeRequest(request: IPermissionRequestEvent, session: IInteractiveSession): ToolCallUpdate {
  const path = request.subjects.find(({ kind }) => kind === 'path')?.value;
  const cautions = request.subjects.flatMap(({ value, caution }) => (caution ? `${value}: ${caution}` : []));

  return {
    ...describeCall(request, session),
    status: 'pending',
    content: [...cautions.map((caution) => outputContent(caution)), ...previewContent(request, path)],
  };
}

/** How a call ended. */
export async function describeResult(message: IToolMessage, session: IInteractiveSession): Promise<ToolCallUpdate> {
  const change = changeSchema.safeParse(message.details).data;
  const blocks = await blocksOf(message.content, session);
  const output = blocks.map((block) => (block.type === 'text' ? outputContent(block.text) : content(block)));

  return {
    toolCallId: message.callId,
    status: message.status === 'ok' ? 'completed' : 'failed',
    content: change ? [...diffContent(change.diff, change.path), ...output] : output,
  };
}
