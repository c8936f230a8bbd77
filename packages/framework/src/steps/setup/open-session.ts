import { cancelOperations } from '@holdfast/interface/internal';
import type { ISessionState } from '@holdfast/interface/log';
import type { IModelInfo } from '@holdfast/interface/model';
import type { ISessionSettings } from '@holdfast/interface/session';
import type { IAppOptions, ISessionCode } from '../../kernel/options.js';
import type { TParts } from '../../kernel/session-runtime.js';
import { assertModel, Toolkit } from '../../kernel/toolkit.js';
import { changesTo, type SessionSetup } from './session-setup.js';

/** What `app.session()` brings to a session. */
export interface IGivenOptions {
  code?: ISessionCode;
  settings: ISessionSettings;
  cwd?: string;
  /** Of a new session. */
  name?: string;
  /** The code comes from the parent of this subagent, so all the unfinished work here is its own. */
  isFromParent?: boolean;
  /** Throws if whoever creates the session may not have these settings, given those of its code. */
  assertAllowed?(defaults: ISessionSettings): void;
}

type TOpenParts = TParts<'phase' | 'journal' | 'call'> & { setup: SessionSetup };

function stageSettings({ journal }: TOpenParts, { settings, name }: IGivenOptions): boolean {
  const changed = changesTo(journal.head.ledger.settings, settings);

  if (name !== undefined) journal.stage([{ type: 'info_change', name }]);
  if (changed) journal.stage([{ type: 'settings_change', settings: changed }]);
  return changed !== undefined;
}

const OVERTAKEN = {
  code: 'request_interrupted',
  message: 'The session was opened in another folder before it had moved.',
};

/** The folder that a session is opened with wins over the moves that an earlier process left unfinished. */
function dropEarlierMoves({ journal }: TOpenParts, { cwd }: IGivenOptions): void {
  if (cwd !== undefined) journal.stage(cancelOperations(journal.head, OVERTAKEN, ({ kind }) => kind === 'move'));
}

function assertModelId({ settings: { modelId } }: IGivenOptions, models: readonly IModelInfo[]): void {
  if (modelId !== undefined) assertModel(models, modelId);
}

/**
 * Whether a session must wait for code that it had and that this app does not bring. Only `app.session()` can say that
 * it no longer needs its own, and only when that would strand nothing. An app with no model would fail its turns.
 */
export function lacksCode({ ledger }: ISessionState, given: IGivenOptions | undefined, app: IAppOptions): boolean {
  const hasWork = ledger.turn !== undefined || ledger.queue.length > 0 || ledger.operations.length > 0;
  if (given) return ledger.setup.needsOptions && !given.code && hasWork;

  const mayHaveModel = app.model ?? app.models ?? app.configure ?? app.extensions?.find(({ agents }) => agents);
  return ledger.setup.needsOptions || (ledger.setup.models.length > 0 && !mayHaveModel);
}

/** Stores the options of a session that waits for its code. */
export function storeOptions(parts: TOpenParts, given: IGivenOptions): void {
  const { ledger, info } = parts.journal.head;

  assertModelId(given, ledger.setup.models);
  stageSettings(parts, given);
  dropEarlierMoves(parts, given);
  if (given.cwd !== undefined && given.cwd !== info.cwd) parts.journal.stage([{ type: 'info_change', cwd: given.cwd }]);
}

/** Sets a session up for the first time in this process. */
export function setUpFirst(parts: TOpenParts, given: IGivenOptions = { settings: {} }): Promise<void> {
  const { setup, journal, phase } = parts;

  function accept(toolkit: Toolkit): void {
    assertModelId(given, toolkit.models);
    given.assertAllowed?.(toolkit.defaults());

    // An extension can have a new session stored while it is set up, which must not be without its settings and rules.
    stageSettings(parts, given);
    if (journal.isNew) journal.stage([{ type: 'setup_change', setup: { defaults: toolkit.defaults() } }]);

    // Nothing runs yet, and what the extensions do meanwhile is for this code's callbacks and values.
    setup.toolkit = toolkit;
  }

  dropEarlierMoves(parts, given);
  return setup.apply(
    { folder: { cwd: given.cwd ?? journal.head.info.cwd }, code: given.code ?? {}, accept },
    phase.signal,
  );
}

/** Takes up another handle's options. A turn keeps its code to its end, so the newcomer's then waits for its own first turn. */
export async function takeUpOptions(parts: TOpenParts, given: IGivenOptions): Promise<void> {
  const { setup, journal, phase } = parts;
  const { code, cwd } = given;

  assertModelId(given, code ? new Toolkit(setup.toolkit.appLayers, code).models : journal.head.ledger.setup.models);
  const hasNewSettings = stageSettings(parts, given);

  const isMoving = journal.head.ledger.operations.some(({ kind }) => kind === 'move');
  if (cwd !== undefined && (isMoving || cwd !== journal.head.info.cwd)) await parts.call('setCwd', { cwd });

  const isIdle = (): boolean => !journal.head.ledger.turn && journal.head.ledger.ended.length === 0;
  if (code && !setup.runsWith(code) && isIdle()) await setup.apply({ code, isWanted: isIdle }, phase.signal);
  else if (hasNewSettings) await setup.refresh();
}
