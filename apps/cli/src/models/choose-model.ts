import { chosenModelOf, type ISessionState, readValue } from '@holdfast/interface/log';
import type { IModel, IModelInfo } from '@holdfast/interface/model';
import type { IExtension } from '@holdfast/interface/session';
import { UsageError } from '../program/exit.js';
import type { IModelFlags } from '../program/flags.js';
import type { ISettings } from '../settings/load-settings.js';
import { note } from '../terminal/output.js';
import { addressMemo, everRedirectedProvider, redirectedProvider } from './address-memo.js';
import { DEMO_MODEL_ID } from './demo-model.js';
import { loadModel, providerOf } from './load-model.js';
import { modelCommand } from './model-command.js';

/** How to name a model. */
export const MODEL_ADVICE =
  'Pass --model PROVIDER/ID, such as anthropic/claude-sonnet-4-5, or save one with "holdfast settings set model".';

/** All that has a say in which models are used. */
export interface IModelWishes {
  settings: ISettings;
  flags: IModelFlags;
  /** The session that is being continued. */
  stored?: ISessionState;
  /** Whether the demo model stands in when nothing names a model. */
  mayUseDemo?: boolean;
  /** The provider whose address `--base-url` is. Until that is settled, it is the main model's. */
  addressOwner?: string;
}

/** The models of one session, and the extensions that go with them. */
export interface ISessionModels {
  model: IModel;
  models: IModel[];
  fallbackModel?: IModel;
  extensions: IExtension[];
}

/** Gives a session a list of its own. That keeps what `/model` has added to the list that it, or its parent, had. */
export type TModelChoice = (earlier: readonly IModelInfo[]) => ISessionModels;

/** `--base-url` is the address of one provider, and must get no other's key. */
function flagsFor(id: string, { flags, addressOwner = providerOf(id) }: IModelWishes): IModelFlags {
  return addressOwner === providerOf(id) ? flags : { ...flags, baseUrl: undefined };
}

/** No other model takes over a conversation unasked, since that could hand it to another company. */
async function reloadModel(id: string, stored: ISessionState, wishes: IModelWishes): Promise<IModel> {
  const flags = flagsFor(id, wishes);

  try {
    const redirected = readValue(stored, redirectedProvider);
    if (flags.baseUrl === undefined && redirected === providerOf(id)) {
      throw new UsageError('It was reached through --base-url, so give that again.');
    }

    const owner = readValue(stored, everRedirectedProvider) ?? redirected;
    if (flags.baseUrl !== undefined && owner !== null && owner !== providerOf(id)) {
      throw new UsageError(`Its --base-url was for ${owner}, and would now get another provider's key.`);
    }
    return await loadModel(id, wishes.settings, flags);
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;

    const problem = `Session "${stored.header.sessionId}" last used ${id}. ${error.message}`;
    throw new UsageError(`${problem} Pass --model ${id}, or another, to choose anew.`);
  }
}

function chooseMainModel(wishes: IModelWishes): Promise<IModel> {
  const { settings, flags, stored, mayUseDemo } = wishes;
  const earlier = stored && chosenModelOf(stored)?.id;
  if (!flags.model && stored && earlier && earlier !== DEMO_MODEL_ID) return reloadModel(earlier, stored, wishes);

  const { model = settings.values.models?.[0] } = settings.values;
  if (model) return loadModel(model, settings, flagsFor(model, wishes));

  if (flags.baseUrl !== undefined) throw new UsageError(`--base-url needs a model. ${MODEL_ADVICE}`);
  if (mayUseDemo || earlier === DEMO_MODEL_ID) return loadModel(DEMO_MODEL_ID, settings, flags);
  throw new UsageError(`No model is set. ${MODEL_ADVICE} "--model demo" needs no key.`);
}

async function loadBeside(id: string, main: IModel, wishes: IModelWishes): Promise<IModel> {
  return id === main.id ? main : loadModel(id, wishes.settings, { baseUrl: flagsFor(id, wishes).baseUrl });
}

/** One of the other models. If it cannot be set up, the work goes on without it. */
async function loadSpare(id: string, main: IModel, wishes: IModelWishes): Promise<IModel | undefined> {
  try {
    return await loadBeside(id, main, wishes);
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    note(`! ${id} is left out. ${error.message}`);
    return undefined;
  }
}

/** `--model` wins, then the model that the session had, then the settings. It fails before any session is touched. */
export async function chooseModels(given: IModelWishes): Promise<TModelChoice> {
  const { models: listed = [], fallbackModel } = given.settings.values;
  const model = await chooseMainModel(given);
  const wishes = { ...given, addressOwner: given.addressOwner ?? providerOf(model.id) };
  const redirected = wishes.flags.baseUrl === undefined ? null : wishes.addressOwner;

  const names = new Set(fallbackModel ? [...listed, fallbackModel] : listed);
  const loaded = await Promise.all([...names].map((id) => loadSpare(id, model, wishes)));
  const spares = loaded.filter((spare) => spare !== undefined);
  const unlisted = new Map<string, IModel>();

  async function loadUnlisted(id: string): Promise<IModel> {
    const named = await loadBeside(id, model, wishes);
    unlisted.set(id, named);
    return named;
  }

  return (earlier) => {
    const added = earlier.flatMap(({ id }) => unlisted.get(id) ?? []);
    const models = [...spares.filter(({ id }) => listed.includes(id)), ...added];

    return {
      model,
      models,
      fallbackModel: spares.find(({ id }) => id === fallbackModel),
      extensions: [addressMemo(redirected), modelCommand(models, redirected, loadUnlisted)],
    };
  };
}
