import { describeTask } from '@holdfast/interface/execution';
import {
  activeToolsOf,
  encodeSchema,
  endCall,
  type ICallEnding,
  noteEnding,
  readToolOutput,
  valueOfText,
} from '@holdfast/interface/internal';
import { CALL_NOTES, type IOpenCall, settingsOf, type TEntryDraft, truncateMiddle } from '@holdfast/interface/log';
import type { TToolStatus, TWaitResult } from '@holdfast/interface/session';
import { createError, type IToolCall, messageOf, toJson } from '@holdfast/interface/session';
import type { ITool, IToolContext, IToolResult, TToolOutput } from '@holdfast/interface/tool';
import { toolResult, validatorOf } from '@holdfast/interface/tool';
import { toStoredFiles } from '../../kernel/attachments.js';
import { hooksOf } from '../../kernel/hooks.js';
import { APP_EXTENSION, type IOwned } from '../../kernel/toolkit.js';
import type { ITurnWork } from '../../kernel/turn-work.js';
import { peerItem } from '../peers/peer-item.js';
import { admitCall, type ICallWork, parseInput } from './admit-call.js';
import { endWait } from './end-wait.js';
import { approvalFor } from './provider-approval.js';

/** The longest JSON that is kept for pages beside what the model reads. Past it, they get that text. */
const MAX_OUTPUT_LENGTH = 1_000_000;

function toolContext(work: ITurnWork, { callId, toolName }: IOpenCall, extension: string): IToolContext {
  const { runtime, turnId, signal, origin, sender } = work;

  return {
    ...runtime.contextFor(extension, { signal, turnId, callId, origin, sender }),
    turnId,
    callId,
    update({ text, details }): void {
      const isRunning = runtime.journal.head.ledger.turn?.calls.some((call) => call.callId === callId);
      if (!isRunning || signal.aborted) return;

      const progress = { text, details: details === undefined ? undefined : toJson(details) };
      runtime.feed.publishLive({ type: 'tool_update', turnId, callId, toolName, ...progress });
    },
  };
}

function suspension(
  { runtime, turnId, call, tool, origin }: ICallWork,
  { wait, data }: TToolOutput & { type: 'suspension' },
): TEntryDraft[] {
  if (!tool.resume) throw createError('invalid_argument', `Tool "${tool.name}" suspended, but has no resume function.`);

  const { callId, toolName } = call;
  const suspended = { type: 'tool_suspended', turnId, callId, toolName, data } as const;
  const id = runtime.environment.createId();

  switch (wait.type) {
    case 'time':
    case 'tasks':
      return [{ ...suspended, wait }];
    case 'signal': {
      const schema = encodeSchema(wait.schema, "signal's schema");
      if (schema) validatorOf(schema, "signal's schema");
      return [{ ...suspended, wait: { ...wait, schema } }];
    }
    case 'ask':
      return [
        { ...suspended, wait },
        { ...wait, type: 'ask_request', promptId: id, turnId, callId },
      ];
    case 'turn':
      if (wait.sessionId === runtime.journal.head.header.sessionId) {
        throw createError(
          'invalid_argument',
          'A call cannot wait for a turn of its own session, which would never start.',
        );
      }
      return [
        { ...suspended, wait: { type: 'turn', sessionId: wait.sessionId, turnId: id } },
        {
          type: 'outbox_added',
          item: peerItem(runtime.journal.head, {
            to: wait.sessionId,
            turnId: id,
            input: wait.input,
            origin,
            callId,
          }),
        },
      ];
  }
}

/** Runs the tool's own code. What it throws is a result like any other. */
async function invoke({ tool, call, context }: ICallWork, input: unknown): Promise<unknown> {
  const { result, data } = call.suspension ?? {};

  try {
    const resumption = result && structuredClone({ ...result, data });
    return await (resumption ? tool.resume?.(input, resumption, context) : tool.run(input, context));
  } catch (error) {
    return toolResult({ text: messageOf(error), isError: true });
  }
}

/** JSON is stored once, as the text that the model reads, unless that has been cut. */
function outputForPages(
  { text, isJson, output }: IToolResult,
  storedText: string,
): Pick<ICallEnding, 'isJson' | 'output'> {
  if (output !== undefined) return JSON.stringify(output).length <= MAX_OUTPUT_LENGTH ? { output } : {};
  if (!isJson) return {};
  if (storedText === text) return { isJson };
  return text.length <= MAX_OUTPUT_LENGTH ? { output: valueOfText(text) } : {};
}

async function storeResult(work: ICallWork, hookCall: IToolCall, given: IToolResult): Promise<void> {
  const { runtime, turnId, call } = work;
  let result = given;

  for (const callHook of hooksOf(runtime, 'afterTool', work)) {
    const changed = (await callHook((hook, context) => hook(hookCall, result, context))) ?? result;
    // What a hook takes out of the text must not reach a page through JSON that it did not look at.
    const isStale = changed.text !== result.text && changed.output === result.output;
    result = isStale
      ? { isJson: result.isJson || result.output !== undefined, ...changed, output: undefined }
      : changed;
  }

  const { parts, blobs } = await toStoredFiles(result.files);
  const text = truncateMiddle(result.text, settingsOf(runtime.journal.head).maxToolResultLength);
  const content = [{ type: 'text' as const, text }, ...parts];

  const ending: ICallEnding = {
    status: result.isError ? 'error' : 'ok',
    content,
    details: result.details,
    ...outputForPages(result, text),
  };
  work.stage(endCall(runtime.journal.head, turnId, call, ending), { blobs });
}

/** Runs a call whose start is stored. From here on the model must be told that it ran, whatever goes wrong. */
async function execute(work: ICallWork, hookCall: IToolCall, input: unknown): Promise<ICallEnding | undefined> {
  await work.flush();
  const returned = await invoke(work, input);

  try {
    const output = readToolOutput(returned);
    if (output.type === 'suspension') work.stage(suspension(work, output));
    else await storeResult(work, hookCall, output.result);
    return undefined;
  } catch (error) {
    return { status: 'error', content: `The tool ran, but its result could not be used: ${messageOf(error)}` };
  }
}

/** Takes a call as far as it can go. It gives the call's ending if that has not been stored yet. */
async function advanceCall(work: ICallWork): Promise<ICallEnding | undefined> {
  const { turnId, call, tool } = work;
  const named = { turnId, callId: call.callId, toolName: call.toolName };

  if (call.suspension) {
    if (!tool.resume) throw createError('wrong_state', `Tool "${tool.name}" can no longer resume.`);

    const input = await parseInput(tool, call.input);
    work.stage([{ type: 'tool_resumed', ...named }]);
    return execute(work, { ...named, input: call.input }, input);
  }

  const admission = await admitCall(work);
  if (admission.type === 'asked') return undefined;
  if (admission.type === 'denied') {
    return call.status === 'running' ? noteEnding('outcome_unknown') : { status: 'denied', content: admission.note };
  }

  const started = { ...named, input: admission.args };
  work.stage([{ type: 'tool_start', ...started, isReplay: call.status === 'running' || undefined }]);
  return execute(work, started, admission.input);
}

function findActiveTool({ runtime }: ITurnWork, call: IOpenCall): IOwned<ITool> {
  if (call.isProviders) return { extension: APP_EXTENSION, value: approvalFor(call.toolName) };

  const names = activeToolsOf(runtime.journal.head).map((tool) => tool.name);
  const isOffered = call.suspension !== undefined || names.includes(call.toolName);

  const found = isOffered ? runtime.setup.toolkit.findTool(call.toolName) : undefined;
  if (found) return found;
  throw createError(
    'invalid_argument',
    `There is no tool "${call.toolName}". The tools are: ${names.join(', ') || 'none'}.`,
  );
}

/** What a wait gave, so that work which has been paid for is not lost with the call that waited. */
function describeWaitResult(result: TWaitResult | undefined): string {
  if (result === undefined || result.type === 'time') return '';

  const gave = result.type === 'tasks' ? result.tasks.map(describeTask).join('\n\n') : JSON.stringify(result);
  return `\n\nWhat it was waiting for has come:\n${gave}`;
}

/** A call that failed in its checks. One that had started before them may have had its effect, and the model must hear so. */
function failedEnding({ status, suspension }: IOpenCall, error: unknown): { status: TToolStatus; content: string } {
  if (!suspension) {
    return status === 'running'
      ? { status: 'outcome_unknown', content: CALL_NOTES.outcome_unknown }
      : { status: 'error', content: messageOf(error) };
  }

  const note =
    'This call was started, but its tool has changed since and cannot finish it, so its outcome is unknown. ' +
    'Check whether it took effect before you call it again.';
  return { status: 'outcome_unknown', content: note + describeWaitResult(suspension.result) };
}

async function settleCall(work: ITurnWork, call: IOpenCall): Promise<ICallEnding | undefined> {
  // Nothing in this process started it, or this would not have been called.
  const wasCutOff = call.status === 'running';
  if (wasCutOff && work.runtime.setup.toolkit.findTool(call.toolName)?.value.replay !== 'safe')
    return noteEnding('outcome_unknown');
  if (call.problem !== undefined) return { status: 'error', content: call.problem };

  try {
    const { extension, value: tool } = findActiveTool(work, call);
    return await advanceCall({ ...work, callId: call.callId, call, tool, context: toolContext(work, call, extension) });
  } catch (error) {
    // The model is not told why, since it would mend the arguments and call again. The developer is.
    if (call.suspension && !work.signal.aborted) {
      work.runtime.environment.logger.warn(
        `Call ${call.callId} of ${call.toolName} cannot resume: ${messageOf(error)}`,
      );
    }

    const { status, content } = failedEnding(call, error);
    return { status, content: truncateMiddle(content, settingsOf(work.runtime.journal.head).maxToolResultLength) };
  }
}

/** Does what is due for one call: judges it, runs it, resumes it, or says that it was cut off. */
export async function runCall(work: ITurnWork, call: IOpenCall): Promise<void> {
  const { turnId } = work;
  const { journal, environment } = work.runtime;
  if (call.status === 'suspended') return work.stage(endWait(journal.head, turnId, call, environment.clock.now()));

  const ending = await settleCall(work, call);
  if (ending) work.stage(endCall(work.runtime.journal.head, turnId, call, ending));
}
