import {
  type AgentCapabilities,
  agent,
  type ClientCapabilities,
  type InitializeResponse,
  PROTOCOL_VERSION,
  type PromptRequest,
  type PromptResponse,
  type Stream,
} from '@agentclientprotocol/sdk';
import type { ISessionHost } from '@holdfast/interface/session';
import { setConfigOption } from './config-options.js';
import { listSessions, OpenSessions } from './open-sessions.js';
import type { IAcpOptions } from './options.js';
import { requestErrorOf } from './request-error.js';

function capabilitiesFor({ hostFor }: IAcpOptions): AgentCapabilities {
  return {
    loadSession: true,
    promptCapabilities: { image: true, embeddedContext: true },
    mcpCapabilities: { http: hostFor !== undefined, sse: false },
    sessionCapabilities: { list: {}, resume: {}, close: {}, delete: {} },
  };
}

/** Answers one editor's requests. `closed` resolves once its sessions have been let go of. */
export function connectAgent(
  host: ISessionHost,
  stream: Stream,
  options: IAcpOptions,
): { closed: Promise<void>; close(): void } {
  const { agentInfo, onError: report = console.error } = options;
  let capabilities: ClientCapabilities = {};

  function answer<TParams, TResult>(handle: (params: TParams, signal: AbortSignal) => Promise<TResult>) {
    return ({ params, signal }: { params: TParams; signal: AbortSignal }): Promise<TResult> =>
      handle(params, signal).catch((error: unknown) => Promise.reject(requestErrorOf(error, report)));
  }

  function initialize(offered: ClientCapabilities = {}): InitializeResponse {
    capabilities = offered;
    return {
      protocolVersion: PROTOCOL_VERSION,
      agentInfo,
      agentCapabilities: capabilitiesFor(options),
      authMethods: [],
    };
  }

  async function prompt({ sessionId, prompt }: PromptRequest, signal: AbortSignal): Promise<PromptResponse> {
    return { stopReason: await sessions.get(sessionId).prompt(prompt, signal) };
  }

  const connection = agent({ name: 'holdfast' })
    .onRequest('initialize', ({ params }) => initialize(params.clientCapabilities))
    .onRequest(
      'session/new',
      answer((params) => sessions.create(params)),
    )
    .onRequest(
      'session/load',
      answer((params) => sessions.open(params, { replay: true })),
    )
    .onRequest(
      'session/resume',
      answer((params) => sessions.open(params, { replay: false })),
    )
    .onRequest(
      'session/list',
      answer((params) => listSessions(host, params)),
    )
    .onRequest(
      'session/close',
      answer(({ sessionId }) => sessions.close(sessionId)),
    )
    .onRequest(
      'session/delete',
      answer(({ sessionId }) => sessions.delete(sessionId)),
    )
    .onRequest('session/prompt', answer(prompt))
    .onRequest(
      'session/set_mode',
      answer(async ({ sessionId, modeId }) => {
        await setConfigOption(sessions.get(sessionId).session, 'mode', modeId);
      }),
    )
    .onRequest(
      'session/set_config_option',
      answer(async ({ sessionId, configId, value }) => ({
        configOptions: await setConfigOption(sessions.get(sessionId).session, configId, value),
      })),
    )
    .onNotification('session/cancel', ({ params }) => sessions.cancel(params.sessionId).catch(report))
    .connect(stream);

  const sessions: OpenSessions = new OpenSessions(host, options, {
    client: connection.client,
    gone: connection.signal,
    capabilities: () => capabilities,
    driverId: `acp-${crypto.randomUUID().slice(0, 8)}`,
    report: (error) => connection.signal.aborted || report(error),
  });

  return { closed: connection.closed.finally(() => sessions.releaseAll()), close: () => connection.close() };
}
