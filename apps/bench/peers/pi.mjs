import { basename, join } from 'node:path';
import {
  createAgentSession,
  createExtensionRuntime,
  ModelRuntime,
  SessionManager,
  SettingsManager,
} from '@earendil-works/pi-coding-agent';
import { MODEL_ID, messagesOf, modelOf, PARAMETERS, PROVIDER, streamOf } from './pi-model.mjs';

const cwd = process.cwd();

/** Finds nothing on disk, as in the SDK's "full control" example. */
function resourcesOf(script) {
  const runtime = createExtensionRuntime();

  return {
    getExtensions: () => ({ extensions: [], errors: [], runtime }),
    getSkills: () => ({ skills: [], diagnostics: [] }),
    getPrompts: () => ({ prompts: [], diagnostics: [] }),
    getThemes: () => ({ themes: [], diagnostics: [] }),
    getAgentsFiles: () => ({ agentsFiles: [] }),
    getSystemPrompt: () => script.instructions,
    getSystemPromptSource: () => undefined,
    getAppendSystemPrompt: () => [],
    getAppendSystemPromptSources: () => [],
    extendResources: () => undefined,
    reload: async () => undefined,
  };
}

async function sharedOptions({ script, contextWindow }) {
  const modelRuntime = await ModelRuntime.create({
    modelsPath: null,
    allowModelNetwork: false,
    refreshOnCreate: false,
  });
  const model = modelOf(contextWindow);
  const { api, baseUrl } = model;
  modelRuntime.registerProvider(PROVIDER, {
    api,
    baseUrl,
    apiKey: 'none',
    models: [model],
    streamSimple: streamOf(script),
  });

  const execute = async (_callId, input) => ({ content: [{ type: 'text', text: script.runTool(input) }], details: {} });
  return {
    cwd,
    modelRuntime,
    model: modelRuntime.getModel(PROVIDER, MODEL_ID),
    thinkingLevel: 'off',
    tools: [script.tool.name],
    customTools: [{ ...script.tool, label: script.tool.name, parameters: PARAMETERS, execute }],
    settingsManager: SettingsManager.inMemory({ compaction: { enabled: false } }),
  };
}

function seed(folder, script, stretches) {
  const manager = SessionManager.create(cwd, folder);
  manager.appendModelChange(PROVIDER, MODEL_ID);
  manager.appendThinkingLevelChange('off');

  for (const [index, turns] of stretches.entries()) {
    if (index > 0) manager.appendCompaction(script.summary, null, 0);
    for (const message of turns.flatMap((turn) => messagesOf(turn, script.tool.name))) manager.appendMessage(message);
  }
  return basename(manager.getSessionFile());
}

export async function start(options) {
  const { folder, script } = options;
  const sessions = [];
  let shared;

  async function drive(sessionManager) {
    // Listing needs no model runtime, so it does not pay for one.
    shared ??= await sharedOptions(options);
    const { session } = await createAgentSession({ ...shared, sessionManager, resourceLoader: resourcesOf(script) });
    sessions.push(session);

    session.subscribe(({ type, assistantMessageEvent: event }) => {
      if (type === 'message_update' && event.type === 'text_delta') script.hear(event.delta);
    });
    return { id: basename(sessionManager.getSessionFile()), send: (question) => session.prompt(question) };
  }

  return {
    create: () => drive(SessionManager.create(cwd, folder)),
    open: (id) => drive(SessionManager.open(join(folder, id), folder, cwd)),
    seed: async (stretches) => seed(folder, script, stretches),
    list: async () => (await SessionManager.listAll(folder)).map((session) => session.firstMessage),
    async close() {
      for (const session of sessions) session.dispose();
    },
  };
}
