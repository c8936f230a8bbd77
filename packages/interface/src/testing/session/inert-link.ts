import { z } from 'zod';
import type { TBackgroundTask, TTaskSpec } from '../../execution/tasks.js';
import { type TTurnStatus, turnStatusSchema } from '../../session/contract/operation-schemas.js';
import {
  OPERATIONS,
  type TOperationArgs,
  type TOperationName,
  type TOperationResult,
} from '../../session/contract/operations.js';
import type { TMessage } from '../../session/log/messages.js';
import type { ISessionLink } from '../../session/ports/link.js';
import type { ISessionState } from '../../session/state/state.js';

type TResults = { [TName in TOperationName]?: (args: TOperationArgs<TName>) => TOperationResult<TName> };

function emptyTurn(args: object, messages: TMessage[] = []): TTurnStatus {
  const turnId = 'turnId' in args && typeof args.turnId === 'string' ? args.turnId : crypto.randomUUID();
  const outcome = { status: 'finished', stopReason: 'completed', response: '', usage: {} } as const;
  return { status: 'ended', turnId, outcome, messages };
}

function endedTask(spec: TTaskSpec): TBackgroundTask {
  const common = { taskId: crypto.randomUUID(), description: '', status: 'completed', startedAt: 0 } as const;

  if (spec.kind === 'agent') return { ...spec, ...common, sessionId: common.taskId, usage: {} };
  if (spec.kind === 'process') return { ...spec, ...common, isLaunched: false };
  return { maxIterations: 0, expiresAt: 0, ...spec, ...common, iterations: 0, nextAt: null };
}

/** The emptiest value that fits a schema. A field whose name ends in "Id" gets a new id. */
function emptyValueOf(schema: z.core.$ZodType, field = ''): unknown {
  if (schema instanceof z.ZodString) return field.endsWith('Id') ? crypto.randomUUID() : '';
  if (schema instanceof z.ZodNumber) return 0;
  if (schema instanceof z.ZodBoolean) return false;
  if (schema instanceof z.ZodArray) return [];
  if (schema instanceof z.ZodRecord) return {};
  if (schema instanceof z.ZodEnum) return schema.options[0];
  if (schema instanceof z.ZodLiteral) return [...schema.values][0];
  if (schema instanceof z.ZodNullable) return emptyValueOf(schema.unwrap(), field);
  if (schema instanceof z.ZodUnion && schema.options[0]) return emptyValueOf(schema.options[0], field);
  if (!(schema instanceof z.ZodObject)) return null;

  const required = Object.entries(schema.shape).filter(([, value]) => !(value instanceof z.ZodOptional));
  return Object.fromEntries(required.map(([name, value]) => [name, emptyValueOf(value, name)]));
}

/** The operations whose emptiest result would mislead, or leave a caller waiting. */
const RESULTS: TResults = {
  cycleModel: () => ({ id: 'none' }),
  invokeRuntimeTool: ({ toolName }) =>
    emptyTurn({}, [{ id: 'result', role: 'tool', callId: 'call', toolName, status: 'ok', content: [] }]),
  startBackgroundTask: ({ task }) => endedTask(task),
  readBackgroundTaskLog: () => ({ text: '', cursor: 1, isAtEnd: true }),
};

function inertResult<TName extends TOperationName>(name: TName, args: TOperationArgs<TName>): unknown {
  const { result } = OPERATIONS[name];
  return RESULTS[name]?.(args) ?? (result === turnStatusSchema ? emptyTurn(args) : emptyValueOf(result));
}

/** A link on which every operation does nothing, and gives the emptiest result that fits. */
export function createInertLink(state: ISessionState): ISessionLink {
  return {
    sessionId: state.header.sessionId,

    async call<TName extends TOperationName>(
      name: TName,
      args: TOperationArgs<TName>,
    ): Promise<TOperationResult<TName>> {
      return inertResult(name, args) as TOperationResult<TName>;
    },

    async watch(listener): Promise<() => void> {
      listener({ type: 'state', state, cursor: '' });
      return () => undefined;
    },

    open: async (sessionId) => createInertLink({ ...state, header: { ...state.header, sessionId } }),
    close: async () => undefined,
  };
}
