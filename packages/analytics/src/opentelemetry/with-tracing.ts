import { type IExtension, type ISessionContext, parseArgument, type TSessionEvent } from '@holdfast/interface/session';
import { type Tracer, trace } from '@opentelemetry/api';
import { z } from 'zod';
import { type IAgentOrigin, SessionTrace } from './session-trace.js';
import { SpanWriter } from './span-writer.js';

/** How to trace. */
export interface ITracingOptions {
  /** It comes from the global provider unless given. */
  tracer?: Tracer;
  /** What to call the agent in its turns' spans. Subagents have their own names. */
  agentName?: string;
  /** Also records messages, tools' arguments and results, and the text of errors. It is off unless given. */
  captureContent?: boolean;
}

/** The options of `createApp` that tracing adds to. */
export interface ITraceableOptions {
  /** Tracing's own goes before these. */
  extensions?: readonly IExtension[];
  /** Still gets every event, after tracing has. */
  onEvent?(event: TSessionEvent, sessionId: string): unknown;
}

const optionsSchema = z.strictObject({
  tracer: z.custom<Tracer>((value) => typeof Object(value).startSpan === 'function', 'must be a tracer').optional(),
  agentName: z.string().min(1).optional(),
  captureContent: z.boolean().default(false),
});

/** Gives an app's options with tracing added, for every session that the app runs. Call it once for each app. */
export function withTracing<TOptions extends object>(
  appOptions: TOptions & ITraceableOptions,
  options: ITracingOptions = {},
): TOptions {
  const given = parseArgument(optionsSchema, options, 'tracing options');
  const { tracer = trace.getTracer('holdfast'), agentName, captureContent } = given;
  const sessions = new Map<string, SessionTrace>();

  function originOf(sessionId: string): IAgentOrigin {
    for (const session of sessions.values()) {
      const origin = session.originOf(sessionId);
      if (origin) return origin;
    }
    return { name: agentName };
  }

  function onOpen(context: ISessionContext): void {
    const { sessionId } = context;
    const writer = new SpanWriter(tracer, sessionId, captureContent);

    sessions.get(sessionId)?.end();
    sessions.set(sessionId, new SessionTrace(context, writer, originOf(sessionId), () => sessions.delete(sessionId)));
  }

  const extension: IExtension = {
    name: 'holdfast-tracing',
    hooks: { onOpen, onClose: (reason, { sessionId }) => sessions.get(sessionId)?.close(reason) },
  };

  return {
    ...appOptions,
    extensions: [extension, ...(appOptions.extensions ?? [])],
    onEvent(event: TSessionEvent, sessionId: string): unknown {
      if ('seq' in event) sessions.get(sessionId)?.see(event);
      return appOptions.onEvent?.(event, sessionId);
    },
  };
}
