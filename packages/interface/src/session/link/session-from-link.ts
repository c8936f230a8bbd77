import { fromBase64, toBase64 } from '../../base/bytes.js';
import { createError, isHoldfastError } from '../../base/errors.js';
import { toJson } from '../../base/json.js';
import { LIMITS } from '../../base/limits.js';
import type { TOperationArgs, TOperationName } from '../contract/operations.js';
import { bindReads, selectValue } from '../contract/reads.js';
import type { IInteractiveSession } from '../contract/session.js';
import type { IAttachment, IHistoryPage, ISubmitOptions, ITurnHandle } from '../contract/slices.js';
import type { IValueDefinition } from '../contract/values.js';
import { messageAddedBy } from '../log/commits.js';
import type { ICreateSessionOptions, ISessionHost } from '../ports/host.js';
import type { ISessionLink } from '../ports/link.js';
import type { TReportError } from './listeners.js';
import { followLink } from './replica.js';

/** How to turn a link into a session. */
export interface ISessionFromLinkOptions {
  /** Gets what listeners throw. It is `console.error` unless given. */
  onError?: TReportError;
}

/** Attachments as JSON. */
export function encodeAttachments(
  attachments?: readonly IAttachment[],
): (IAttachment & { data: string })[] | undefined {
  return attachments?.map(({ data, ...rest }) => {
    if (!(data instanceof Uint8Array)) return { ...rest, data };
    if (data.length <= LIMITS.attachmentBytes) return { ...rest, data: toBase64(data) };

    const message = `An attachment has ${data.length} bytes. Make it no larger than ${LIMITS.attachmentBytes}.`;
    throw createError('too_large', message);
  });
}

/** The session behind a link, local or remote. Releasing the session closes the link. */
export async function sessionFromLink(
  link: ISessionLink,
  { onError = console.error }: ISessionFromLinkOptions = {},
): Promise<IInteractiveSession> {
  const { getState, listeners, handles, stop } = await followLink(link, onError).catch(async (error: unknown) => {
    await link.close();
    throw error;
  });

  async function perform<TName extends TOperationName>(name: TName, args: TOperationArgs<TName>): Promise<void> {
    await link.call(name, args);
  }

  function abortOn(signal: AbortSignal, { turnId, completed }: ITurnHandle): void {
    const abort = (): void => void perform('abort', { turnId }).catch(onError);
    if (signal.aborted) abort();

    signal.addEventListener('abort', abort, { once: true });
    void Promise.allSettled([completed]).then(() => signal.removeEventListener('abort', abort));
  }

  async function submit(input: string, { signal, attachments, ...rest }: ISubmitOptions = {}): Promise<ITurnHandle> {
    signal?.throwIfAborted();

    const status = await link.call('submit', { ...rest, input, attachments: encodeAttachments(attachments) });
    const handle = handles.handleFor(status);
    if (signal) abortOn(signal, handle);
    return handle;
  }

  async function release(): Promise<void> {
    stop();
    await link.close();
  }

  return {
    ...bindReads(getState),
    ...listeners.slice,

    rename: (name) => perform('rename', { name }),
    setCwd: (cwd) => perform('setCwd', { cwd }),
    shutdown: () => perform('shutdown', {}),
    release,
    [Symbol.asyncDispose]: release,

    submit,
    send: async (input, options) => (await submit(input, options)).completed,
    inject: async (input, { attachments, ...rest } = {}) =>
      link.call('inject', { ...rest, input, attachments: encodeAttachments(attachments) }),
    getTurn: async (turnId) => handles.handleFor(await link.call('getTurn', { turnId })),

    abort: (options) => perform('abort', { turnId: options?.turnId }),
    updateTurn: (turnId, input) => perform('updateTurn', { turnId, input }),
    cancelTurn: (turnId) => perform('cancelTurn', { turnId }),
    cancelQueue: () => perform('cancelQueue', {}),

    async readHistory(options = {}): Promise<IHistoryPage> {
      const page = await link.call('readHistory', options);
      return { ...page, messages: page.entries.flatMap((entry) => messageAddedBy(entry) ?? []) };
    },
    readBlob: async (hash) => fromBase64((await link.call('readBlob', { hash })).data),

    resolvePermission: (promptId, answer, options) => perform('resolvePermission', { ...options, promptId, answer }),
    resolveAsk: (promptId, answer, options) => perform('resolveAsk', { ...options, promptId, answer }),

    setPermissionMode: (mode) => perform('setPermissionMode', { mode }),
    clearSessionAllowedTools: () => perform('clearSessionAllowedTools', {}),

    getValue: <TValue>(value: IValueDefinition<TValue> | string) => selectValue(getState(), value) as TValue,
    setValue: async (value, newValue) =>
      perform('setValue', { name: typeof value === 'string' ? value : value.name, value: toJson(newValue) }),
  };
}

/** Opens a session on any host, or creates it with these options if it does not exist. */
export async function openOrCreate(
  host: Pick<ISessionHost, 'openSession' | 'createSession'>,
  options: ICreateSessionOptions = {},
): Promise<ISessionLink> {
  const { sessionId } = options;
  if (sessionId === undefined) return host.createSession(options);

  try {
    return await host.openSession(sessionId);
  } catch (error) {
    if (!isHoldfastError(error, 'session_not_found')) throw error;
  }

  try {
    return await host.createSession(options);
  } catch (error) {
    if (!isHoldfastError(error, 'session_exists')) throw error;
    return host.openSession(sessionId);
  }
}
