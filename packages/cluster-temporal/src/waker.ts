import { createError, type IHoldfastError, messageOf } from '@holdfast/interface/session';
import { Client, Connection } from '@temporalio/client';
import pLimit from 'p-limit';
import type { IClusterSettings } from './options.js';
import { type IWorkflowInput, WAKE_SIGNAL, WORKFLOW_TYPE } from './workflow/contract.js';

const CALL_TIMEOUT_MS = 10_000;

/** A burst of wake-ups waits here, where it costs nothing, and not in a server that is already behind. */
const CALLS_AT_ONCE = 8;

/** Has Temporal put sessions on workers. */
export interface IWaker {
  /** Once this resolves, a worker will look at the session, whatever dies. */
  wake(sessionId: string): Promise<void>;
  close(): Promise<void>;
}

/** The error for a Temporal server that did not do as it was asked. */
export function temporalError({ address, namespace }: IClusterSettings['temporal'], cause: unknown): IHoldfastError {
  const reason = messageOf(cause instanceof Error && cause.cause ? cause.cause : cause);
  const message = `Temporal at ${address} cannot be used (${reason}). Check that it is running, whether it needs TLS, and that it has the namespace "${namespace}".`;
  return createError('server_unavailable', message);
}

function lazyConnection({ address, tls, apiKey }: IClusterSettings['temporal']): Connection {
  try {
    return Connection.lazy({ address, tls, apiKey, connectTimeout: CALL_TIMEOUT_MS });
  } catch (cause) {
    throw createError(
      'invalid_argument',
      `Invalid Temporal options (${messageOf(cause)}). Check the TLS certificates.`,
    );
  }
}

/** Connects to Temporal, and rejects unless the namespace is there. */
export async function connectWaker({ temporal, heartbeatTimeoutMs }: IClusterSettings): Promise<IWaker> {
  const { namespace, taskQueue } = temporal;
  const connection = lazyConnection(temporal);
  const client = new Client({ connection, namespace });
  const inTurn = pLimit(CALLS_AT_ONCE);
  const queued = new Map<string, Promise<void>>();

  async function ask(call: () => Promise<unknown>): Promise<void> {
    try {
      await connection.withDeadline(Date.now() + CALL_TIMEOUT_MS, call);
    } catch (cause) {
      throw temporalError(temporal, cause);
    }
  }

  function signal(sessionId: string): Promise<void> {
    const input: IWorkflowInput = { sessionId, heartbeatTimeoutMs };

    return ask(() =>
      client.workflow.signalWithStart(WORKFLOW_TYPE, {
        workflowId: `${taskQueue}/${sessionId}`,
        taskQueue,
        args: [input],
        signal: WAKE_SIGNAL,
        // A worker that dies with a workflow task holds the session up no longer than one that dies running it.
        workflowTaskTimeout: heartbeatTimeoutMs,
      }),
    );
  }

  /** A wake-up that has not been sent yet serves all who ask for one. */
  function wake(sessionId: string): Promise<void> {
    const waking =
      queued.get(sessionId) ??
      inTurn(() => {
        queued.delete(sessionId);
        return signal(sessionId);
      });

    queued.set(sessionId, waking);
    return waking;
  }

  try {
    await ask(() => connection.workflowService.describeNamespace({ namespace }));
  } catch (error) {
    await connection.close();
    throw error;
  }

  return { wake, close: () => connection.close() };
}
