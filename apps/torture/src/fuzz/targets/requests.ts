import { OPERATIONS, type TOperationArgs, type TOperationName } from '@holdfast/interface/session';
import { FILE, FILE_HASH } from '../sample-session.js';

const attachments = [{ ...FILE, data: FILE.data.toString('base64') }];
const usage = { inputTokens: 10, outputTokens: 2, cost: 0.5 };
const outcome = { status: 'finished', stopReason: 'completed', response: 'Done', usage } as const;

export const OUTPUT_SCHEMA = {
  type: 'object',
  properties: {
    total: { type: 'number', minimum: 0 },
    code: { type: 'string', pattern: '^[a-z]+$' },
    next: { $ref: '#' },
  },
  required: ['total'],
};

/** Arguments for every operation, from which to mutate. One that has no sample gets a text for each of its fields. */
export function sampleArguments(ids: ISampleIds): Record<string, object> {
  const guessed = Object.entries(OPERATIONS).map(([name, { args }]) => [
    name,
    Object.fromEntries(Object.keys(args.shape).map((field) => [field, 'first'])),
  ]);
  return { ...Object.fromEntries(guessed), ...validArguments(ids) };
}

/** Those of the sample session. */
interface ISampleIds {
  promptId: string;
  taskId: string;
  checkpointId: string;
}

function validArguments({ promptId, taskId, checkpointId }: ISampleIds): {
  [TName in TOperationName]?: TOperationArgs<TName>;
} {
  return {
    rename: { name: 'Other' },
    setCwd: { cwd: '/shop' },
    shutdown: {},
    submit: {
      input: 'order look',
      turnId: 'next',
      attachments,
      coalesceKey: 'a',
      maxTicks: 3,
      outputSchema: OUTPUT_SCHEMA,
    },
    inject: { input: 'Stop', attachments, driverId: 'clerk' },
    getTurn: { turnId: 'first' },
    abort: { turnId: 'running' },
    stop: { turnId: 'running' },
    updateTurn: { turnId: 'queued', input: 'Goodbye' },
    cancelTurn: { turnId: 'queued' },
    cancelQueue: {},
    answerCall: { callId: 'call', turnId: 'first', outcome },
    readHistory: { before: 50, limit: 10 },
    readBlob: { hash: FILE_HASH },
    getRecording: { turnId: 'first' },
    compact: { instructions: 'Be brief', targetTokens: 500 },
    clearHistory: {},
    loadHistory: {
      summary: 'Earlier',
      attachments,
      messages: [
        { id: 'a', role: 'user', content: [{ type: 'file', hash: FILE_HASH, mediaType: 'image/png', size: 9 }] },
        {
          id: 'b',
          role: 'assistant',
          modelId: 'shop',
          finishReason: 'stop',
          content: [{ type: 'tool_call', callId: 'c', toolName: 'look', input: { shelf: 1 } }],
        },
        { id: 'd', role: 'tool', callId: 'c', toolName: 'look', status: 'ok', content: [{ type: 'text', text: 'Ok' }] },
      ],
    },
    listCheckpoints: {},
    rewind: { checkpointId, restoreFiles: false },
    fork: { name: 'Fork', at: checkpointId },
    resolvePermission: { promptId, answer: 'deny', reason: 'Too dear' },
    resolveAsk: { promptId, answer: { size: [1] } },
    setPermissionMode: { mode: 'plan' },
    clearSessionAllowedTools: {},
    approvePlan: { feedback: 'Go' },
    revisePlan: { feedback: 'Shorter' },
    setModel: { modelId: 'shop' },
    cycleModel: {},
    setThinkingLevel: { level: 'high' },
    setActiveTools: { toolNames: ['look', 'pay'] },
    invokeRuntimeTool: { toolName: 'look', arguments: { shelf: 1 } },
    executeBash: { command: 'true' },
    executeCommand: { line: '/rename Other' },
    skill: { name: 'review', args: 'all' },
    listCompletions: { line: '/mo' },
    startBackgroundTask: {
      task: {
        kind: 'scheduled',
        input: 'Hello',
        schedule: { type: 'paced', minMs: 60_000, maxMs: 90_000 },
        maxIterations: 2,
      },
    },
    sendBackgroundTask: { taskId, input: 'More' },
    cancelBackgroundTask: { taskId },
    readBackgroundTaskLog: { taskId, cursor: 1, limit: 100 },
    steerLoop: { taskId, delayMs: 1000, finish: { isMet: true, result: 'Done' } },
    reportTask: { taskId, closed: [promptId], usage, outcome },
    drawOnLimits: { origin: { sessionId: 'sample', id: 'first', maxCost: 1 }, spending: { cost: 0.5, agents: 1 } },
    notifyParent: { input: 'Done' },
    sendToPeer: { sessionId: 'peer', input: 'Hello' },
    setValue: { name: 'size', value: { metres: 2 } },
  };
}

export const CREATION = {
  sessionId: 'other',
  name: 'Other',
  metadata: { team: 'a' },
  parentSessionId: 'sample',
  permissions: { deny: ['pay(*)'] },
  maxTicks: 3,
};

export const QUERY = { search: 'sam', metadata: { team: 'a' }, wakeBy: 1e15, limit: 5, cursor: '9999999999999:a' };

export const TURN = { input: 'order look pay', turnId: 'next', attachments };

const fileUrl = `data:image/png;base64,${FILE.data.toString('base64')}`;

export const AI_SDK_CHAT = {
  id: 'other',
  trigger: 'submit-message',
  messages: [
    {
      id: 'next',
      role: 'user',
      parts: [
        { type: 'text', text: 'order look' },
        { type: 'file', url: fileUrl },
      ],
    },
  ],
};

export const AG_UI_RUN = {
  threadId: 'other',
  runId: 'run',
  messages: [
    {
      id: 'next',
      role: 'user',
      content: [
        { type: 'text', text: 'order look' },
        { type: 'image', source: { type: 'url', value: fileUrl } },
      ],
    },
  ],
};
