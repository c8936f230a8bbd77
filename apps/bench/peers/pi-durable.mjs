import { join } from 'node:path';
import { BACKGROUND_CONTEXT as context } from '@earendil-works/chord/context';
import { createModels, createProvider } from '@earendil-works/pi-ai/models';
import {
  AssistantEntry,
  CompactionEntry,
  createRegistry,
  defineExtension,
  defineTool,
  Harness,
  section,
  ToolResultEntry,
  UserEntry,
} from '@earendil-works/pi-durable';
import { openNodeSqliteStorage } from '@earendil-works/pi-durable/storage/sqlite/node';
import { entriesOf, MODEL_ID, messagesOf, modelOf, PARAMETERS, PROVIDER, streamOf, userMessage } from './pi-model.mjs';

const ENTRY_KINDS = { user: UserEntry.kind, assistant: AssistantEntry.kind, toolResult: ToolResultEntry.kind };
const CREATION = { ownership: { kind: 'ownerless' }, agent: { model: { provider: PROVIDER, modelId: MODEL_ID } } };

async function openHarness({ folder, script, contextWindow }) {
  const stream = streamOf(script);
  const auth = { apiKey: { name: PROVIDER, resolve: async () => ({ auth: {} }) } };
  const models = createModels();
  models.setProvider(
    createProvider({ id: PROVIDER, auth, models: [modelOf(contextWindow)], api: { stream, streamSimple: stream } }),
  );

  const execute = async (input) => ({ output: [{ type: 'text', text: script.runTool(input) }] });
  const tools = [defineTool({ ...script.tool, parameters: PARAMETERS, execute })];
  const sections = [section('preamble', () => script.instructions, { tag: false })];
  const registry = createRegistry();
  registry.install(defineExtension({ name: 'bench', tools, sections }));

  const storage = await openNodeSqliteStorage(join(folder, 'sessions.sqlite'));
  return Harness.open(storage, { models, registry, settings: { compaction: { enabled: false } } }, context);
}

/** A watch is told of commits and not of deltas, so the listener hears each answer whole. */
async function drive(conversation, script) {
  const watch = await conversation.watch(context);
  let lastHeard = watch.value.entries.at(-1)?.id;
  let onAnswer;

  watch.start(async ({ value }) => {
    const entry = value.entries.at(-1);
    if (entry?.kind !== AssistantEntry.kind || entry.id === lastHeard) return;

    lastHeard = entry.id;
    const answer = entriesOf(entry.model[0]).find(({ kind }) => kind === 'answer');
    if (!answer) return;

    script.hear(answer.text);
    onAnswer();
  });

  async function send(content) {
    const heard = new Promise((resolve) => {
      onAnswer = resolve;
    });
    const submission = await conversation.submit({ type: 'input', content }, context);
    const settled = await submission.wait(context);
    if (settled.status !== 'done') throw new Error(`The turn was not answered: ${JSON.stringify(settled)}`);

    await heard;
  }

  return { id: JSON.stringify(conversation.id), send };
}

function draftOf(message) {
  const draft = { kind: ENTRY_KINDS[message.role], model: [message] };
  return message.role === 'toolResult' ? { ...draft, data: { diagnostics: [] } } : draft;
}

async function seed(harness, script, stretches) {
  const conversation = await harness.createConversation(CREATION, context);
  const compaction = { kind: CompactionEntry.kind, head: 'self', data: { reason: 'manual' } };

  for (const [index, turns] of stretches.entries()) {
    const summary = index > 0 ? [{ ...compaction, model: [userMessage(script.summary)] }] : [];
    const drafts = turns.flatMap((turn) => messagesOf(turn, script.tool.name).map(draftOf));

    await conversation.commit(async (tx) => {
      for (const draft of [...summary, ...drafts]) await tx.appendEntry(conversation.id, draft);
    }, context);
  }
  return JSON.stringify(conversation.id);
}

/** It has no listing with previews, so this scans the conversations and reads the first entry of each. */
async function list(tx) {
  const previews = [];
  let cursor;

  do {
    const page = await tx.scanConversations({}, 1000, cursor);
    for (const { id } of page.items) {
      const { items } = await tx.scanEntries({ conversationId: id, order: 'ascending' }, 1);
      previews.push(entriesOf(items[0].model[0])[0].text);
    }
    cursor = page.next;
  } while (cursor);

  return previews;
}

export async function start(options) {
  const { script } = options;
  const harness = await openHarness(options);

  return {
    create: async () => drive(await harness.createConversation(CREATION, context), script),
    open: async (id) => drive(await harness.conversation(JSON.parse(id), context), script),
    seed: (stretches) => seed(harness, script, stretches),
    list: () => harness.commit(list, context),
    close: () => harness.close(context),
  };
}
