import type { IAppOptions, ISessionConfig } from '@holdfast/framework';
import { chosenModelOf, type ISessionState, READS, readValue } from '@holdfast/interface/log';
import { createError, type IInteractiveSessionStore, type ISessionHeader } from '@holdfast/interface/session';
import { permissionsWithSaved } from '../approvals/saved.js';
import { redirectedProvider } from '../models/address-memo.js';
import { chooseModels, type IModelWishes, type TModelChoice } from '../models/choose-model.js';
import { providerOf } from '../models/load-model.js';
import { UsageError } from '../program/exit.js';
import type { IFolderSetup } from './folder-setup.js';
import { findState } from './stored-state.js';

interface IFolderOptions {
  store: IInteractiveSessionStore;
  /** The folder that the command starts in. */
  cwd: string;
  wishes: Omit<IModelWishes, 'settings'>;
  setUp(cwd: string): Promise<IFolderSetup>;
}

/** Makes a value once for each key. A failure is not kept, so a file that has been mended is read again. */
function once<TValue>(made: Map<string, Promise<TValue>>, key: string, make: () => Promise<TValue>): Promise<TValue> {
  const value =
    made.get(key) ??
    make().catch((error: unknown) => {
      made.delete(key);
      throw error;
    });

  made.set(key, value);
  return value;
}

/** The stored session whose model this one goes on with: itself or, for a new subagent, its parent. */
async function findPrecedent(
  store: IInteractiveSessionStore,
  { sessionId, parentSessionId }: ISessionHeader,
): Promise<ISessionState | undefined> {
  for (const id of parentSessionId === undefined ? [sessionId] : [sessionId, parentSessionId]) {
    const state = await findState(store, id);
    if (state && chosenModelOf(state)) return state;
  }
  return undefined;
}

/**
 * The `configure` of an app whose sessions may work in any folder. The first folder is set up at once, so that its
 * mistakes stop the command before a session is touched.
 */
export async function configureByFolder(options: IFolderOptions): Promise<IAppOptions['configure']> {
  const { store, wishes, setUp } = options;
  const folders = new Map<string, Promise<IFolderSetup>>();
  const choices = new Map<string, Promise<TModelChoice>>();
  let addressOwner: string | undefined;

  async function configFor(cwd: string, precedent?: ISessionState): Promise<ISessionConfig> {
    const { settings, config } = await once(folders, cwd, () => setUp(cwd));

    const stored = wishes.flags.model ? wishes.stored : (precedent ?? wishes.stored);
    const past = stored && [chosenModelOf(stored)?.id, readValue(stored, redirectedProvider)];
    const choose = (): Promise<TModelChoice> => chooseModels({ ...wishes, settings, stored, addressOwner });
    const modelsFor = await once(choices, JSON.stringify([cwd, past]), choose);
    const { extensions, ...models } = modelsFor(precedent ? READS.listModels(precedent) : []);
    addressOwner ??= providerOf(models.model.id);

    return {
      ...config,
      ...permissionsWithSaved(settings, cwd),
      ...models,
      extensions: [...extensions, ...(config.extensions ?? [])],
    };
  }

  await configFor(options.cwd);

  return async (header, { cwd = options.cwd }) => {
    try {
      return await configFor(cwd, await findPrecedent(store, header));
    } catch (cause) {
      if (!(cause instanceof UsageError)) throw cause;
      throw createError('invalid_argument', `Session "${header.sessionId}" cannot work in ${cwd}. ${cause.message}`);
    }
  };
}
