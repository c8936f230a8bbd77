import type { ICommandContext } from '@holdfast/interface/command';
import type { IModel } from '@holdfast/interface/model';
import { createError, type IExtension, type TBuiltInIntent } from '@holdfast/interface/session';
import { UsageError } from '../program/exit.js';
import { noteRedirection } from './address-memo.js';

const TITLE = 'Models';

function offerModels({ session, show }: ICommandContext): string {
  const activeId = session.getActiveModel()?.id;
  const choices = session
    .listModels()
    .map(({ id }) => ({ line: `/model ${id}`, label: id, isCurrent: id === activeId }));
  const { intent, data }: TBuiltInIntent = { intent: 'pick', data: { title: TITLE, choices } };
  show(intent, data);

  const rows = choices.map(({ label, isCurrent }) => `${isCurrent ? '*' : ' '} ${label}`);
  return ['Name any other model with /model PROVIDER/ID.', `${TITLE}:`, ...rows].join('\n');
}

function refuse(error: unknown): never {
  throw error instanceof UsageError ? createError('invalid_argument', error.message) : error;
}

/** A `/model` that also takes a model which is not listed. That is added to `models`, which must be one session's own. */
export function modelCommand(
  models: IModel[],
  redirected: string | null,
  load: (id: string) => Promise<IModel>,
): IExtension {
  async function switchTo(modelId: string, context: ICommandContext): Promise<string> {
    const { session, refresh } = context;
    const isWanted = ({ id }: { id: string }): boolean => id === modelId;

    if (!session.listModels().some(isWanted)) {
      const model = await load(modelId).catch(refuse);
      if (!models.some(isWanted)) models.push(model);
      await refresh();
    }

    await noteRedirection(redirected, context);
    await session.setModel(modelId);
    return `The model is now ${modelId}.`;
  }

  return {
    name: 'cli-models',
    commands: [
      {
        name: 'model',
        description: 'List the models, or switch to one',
        argumentHint: '[id]',
        complete: (_args, { session }) => session.listModels().map(({ id }) => ({ text: id })),
        run: (args, context) => (args === '' ? offerModels(context) : switchTo(args, context)),
      },
    ],
  };
}
