import { previewOf } from '@holdfast/interface/log';
import { type IToolCallPart, textOf } from '@holdfast/interface/model';
import type { IToolMessage, TJsonObject, TToolStatus } from '@holdfast/interface/session';
import type { ReactNode } from 'react';
import { z } from 'zod';
import { Code, Diff } from '../ui/code.js';
import { Fold } from '../ui/fold.js';
import { formatJson } from '../ui/wording.js';
import { Files } from './files.js';

const STATUS_WORDS: Record<TToolStatus | 'open', string> = {
  open: 'Pending',
  ok: 'Done',
  error: 'Failed',
  denied: 'Denied',
  not_started: 'Not started',
  interrupted: 'Interrupted',
  outcome_unknown: 'Outcome unknown',
};

const diffDetailsSchema = z.object({ diff: z.string() });

/** A call's first text argument, which is usually its path, command or query. */
export function gistOf(input: TJsonObject): string {
  return previewOf(Object.values(input).find((value) => typeof value === 'string') ?? '');
}

function Result({ result }: { result: IToolMessage }): ReactNode {
  const diff = diffDetailsSchema.safeParse(result.details).data?.diff;

  return (
    <>
      {diff && <Diff text={diff} />}
      <Code text={textOf(result) || 'No output.'} />
      <Files content={result.content} />
    </>
  );
}

/** One line for a call, which opens to show its arguments and its result. */
export function ToolCall({ call, result }: { call: IToolCallPart; result?: IToolMessage }): ReactNode {
  const status = result?.status ?? 'open';

  const summary = (
    <>
      <strong>{call.toolName}</strong>
      <code className="clip grow">{gistOf(call.input)}</code>
      <span className="status" data-status={status}>
        {STATUS_WORDS[status]}
      </span>
    </>
  );

  return (
    <div className="tool-call">
      <Fold summary={summary}>
        <Code text={formatJson(call.input)} />
        {result && <Result result={result} />}
      </Fold>
    </div>
  );
}
