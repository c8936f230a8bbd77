import type { TThinkingLevel } from '@holdfast/interface/model';
import type { TPermissionMode } from '@holdfast/interface/session';
import { useSession } from '@holdfast/react';
import type { ReactNode } from 'react';
import { useCurrentSession } from '../shell/contexts.js';
import type { IAction } from '../ui/action.js';
import { Select } from '../ui/select.js';

/** What to call each permission mode. */
export const MODE_NAMES: Record<TPermissionMode, string> = {
  plan: 'Plan only',
  default: 'Ask first',
  acceptEdits: 'Accept edits',
  bypassPermissions: 'Never ask',
};

const THINKING_NAMES: Record<TThinkingLevel, string> = {
  off: 'No thinking',
  minimal: 'Minimal thinking',
  low: 'Low thinking',
  medium: 'Medium thinking',
  high: 'High thinking',
  xhigh: 'Most thinking',
};

function ThinkingSelect({ action }: { action: IAction }): ReactNode {
  const session = useCurrentSession();
  const level = useSession(session, (state) => state.thinkingLevel);
  const choices = { ...(level === undefined && { '': 'Usual thinking' }), ...THINKING_NAMES };

  function choose(chosen: string): void {
    void action.run(() => session.setThinkingLevel(chosen as TThinkingLevel));
  }

  return <Select<string> label="Thinking" value={level ?? ''} choices={choices} onChange={choose} />;
}

/** The permission mode, the model and how hard it thinks. */
export function Settings({ action }: { action: IAction }): ReactNode {
  const session = useCurrentSession();
  const { mode, model, models } = useSession(session, (state) => ({
    mode: state.permissionMode,
    model: state.model,
    models: session.listModels(),
  }));

  return (
    <>
      <Select
        label="Permission mode"
        value={mode}
        choices={MODE_NAMES}
        onChange={(chosen) => action.run(() => session.setPermissionMode(chosen))}
      />
      {model && (
        <Select
          label="Model"
          value={model.id}
          choices={Object.fromEntries(models.map(({ id }) => [id, id]))}
          onChange={(chosen) => action.run(() => session.setModel(chosen))}
        />
      )}
      {model?.canThink && <ThinkingSelect action={action} />}
    </>
  );
}
