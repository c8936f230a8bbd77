const timestamp = '2026-01-02T03:04:05.000Z';
const data = Buffer.from('a picture').toString('base64');
const url = `data:image/png;base64,${data}`;
const text = (words: string, type = 'text'): object => ({ type, text: words });

const ANTHROPIC = [
  {
    role: 'user',
    content: [text('Look'), { type: 'image', source: { type: 'base64', media_type: 'image/png', data } }],
  },
  {
    role: 'assistant',
    id: 'reply',
    model: 'large',
    usage: { input_tokens: 10, output_tokens: 2, cache_read_input_tokens: 5 },
    content: [
      { type: 'thinking', thinking: 'Hm' },
      { type: 'tool_use', id: 'call', name: 'read', input: { path: 'a' } },
    ],
  },
  { role: 'user', content: [{ type: 'tool_result', tool_use_id: 'call', content: [text('A')], is_error: false }] },
  { role: 'assistant', content: 'Done' },
];

const OPENAI = [
  { role: 'user', content: [text('Look'), { type: 'image_url', image_url: { url } }] },
  {
    role: 'assistant',
    content: null,
    tool_calls: [{ id: 'call', function: { name: 'read', arguments: '{"path":"a"}' } }],
  },
  { role: 'tool', tool_call_id: 'call', content: 'A' },
  { role: 'assistant', content: 'Done', reasoning_content: 'Hm' },
];

const RESPONSE_ITEMS = [
  { type: 'message', role: 'user', content: [text('Look', 'input_text'), { type: 'input_image', image_url: url }] },
  { type: 'reasoning', summary: [text('Hm')] },
  { type: 'function_call', call_id: 'call', name: 'shell', arguments: '{"command":["ls"]}' },
  { type: 'function_call_output', call_id: 'call', output: 'A' },
  { type: 'message', role: 'assistant', content: [text('Done', 'output_text')] },
];

const CLAUDE_CODE = [
  ...ANTHROPIC.map((message) => ({ type: message.role, message })),
  { type: 'system', subtype: 'compact_boundary', compactMetadata: { preservedSegment: { headUuid: 'u1' } } },
  { type: 'user', isCompactSummary: true, message: { content: 'So far' } },
  { type: 'user', isSidechain: false, message: { content: 'Go on' } },
  { type: 'custom-title', customTitle: 'Title' },
].map((record, index) => ({ ...record, timestamp, uuid: `u${index}`, parentUuid: index > 0 ? `u${index - 1}` : null }));

const CODEX = [
  { type: 'session_meta', payload: { id: 'session' } },
  { type: 'turn_context', payload: { model: 'large' } },
  ...RESPONSE_ITEMS.map((payload) => ({ type: 'response_item', payload })),
  {
    type: 'event_msg',
    payload: { type: 'token_count', info: { last_token_usage: { input_tokens: 9, output_tokens: 2 } } },
  },
  { type: 'compacted', payload: { message: 'So far', replacement_history: [RESPONSE_ITEMS[0]] } },
  { type: 'response_item', payload: RESPONSE_ITEMS[0] },
  { type: 'event_msg', payload: { type: 'thread_rolled_back', num_turns: 1 } },
].map((record) => ({ ...record, timestamp }));

const PI_MESSAGES = [
  { role: 'user', content: [text('Look'), { type: 'image', data, mimeType: 'image/png' }] },
  {
    role: 'assistant',
    model: 'large',
    usage: { input: 10, output: 2, cacheRead: 5, cost: { total: 0.5 } },
    content: [{ type: 'toolCall', id: 'call', name: 'read', arguments: { path: 'a' } }],
  },
  { role: 'toolResult', toolCallId: 'call', content: [text('A')], isError: false },
  { role: 'bashExecution', command: 'ls', output: 'a', exitCode: 1 },
];

const PI = [
  { type: 'session', version: 3 },
  ...PI_MESSAGES.map((message) => ({ type: 'message', message })),
  { type: 'compaction', summary: 'So far', firstKeptEntryId: 'e2' },
  { type: 'branch_summary', summary: 'Another way' },
  { type: 'session_info', name: 'Title' },
].map((record, index) => ({ ...record, timestamp, id: `e${index}`, parentId: index > 1 ? `e${index - 1}` : null }));

/** Valid transcripts that are one JSON document. */
export const DOCUMENTS: readonly unknown[] = [ANTHROPIC, { messages: OPENAI }, RESPONSE_ITEMS];

/** Valid transcripts that have a record on each line. */
export const LINE_FILES: readonly (readonly unknown[])[] = [CLAUDE_CODE, CODEX, PI];
