import type { AvailableCommand, PlanEntry, SessionUpdate } from '@agentclientprotocol/sdk';
import type { ICommandInfo, IInteractiveSession, IPlan } from '@holdfast/interface/session';
import { configOptionsOf } from './config-options.js';

const LIST_ITEM = /^(?:[-*+]|\d+[.)]) +(?:\[([ xX])\] +)?(\S.*)$/gm;

/** What may follow a slash: commands, and the skills whose names no command has. */
export function commandsOf(session: IInteractiveSession): ICommandInfo[] {
  const commands = session.listCommands();
  const skills = session.listSkills().filter((skill) => !commands.some(({ name }) => name === skill.name));
  return [...commands, ...skills];
}

function describeCommand({ name, description, argumentHint }: ICommandInfo): AvailableCommand {
  return { name, description, ...(argumentHint && { input: { hint: argumentHint } }) };
}

/** A plan is Markdown. Its outermost list items are the steps, and a plan with no list is one step. */
function entriesOf(plan: IPlan | undefined): PlanEntry[] {
  if (!plan) return [];

  const steps = [...plan.text.matchAll(LIST_ITEM)].map(
    ([, mark = ' ', content = '']): PlanEntry => ({
      content,
      priority: 'medium',
      status: mark === ' ' ? 'pending' : 'completed',
    }),
  );
  return steps.length > 0 ? steps : [{ content: plan.text, priority: 'medium', status: 'pending' }];
}

function usageOf(session: IInteractiveSession): SessionUpdate[] {
  const { context, usage } = session.getState();
  if (context.contextWindow === undefined) return [];

  const cost = usage.cost === undefined ? undefined : { amount: usage.cost, currency: 'USD' };
  return [{ sessionUpdate: 'usage_update', used: Math.round(context.usedTokens), size: context.contextWindow, cost }];
}

/** What an editor assumes until it is told otherwise: what the response to opening said, and no title or plan. */
function assumedFactsOf(session: IInteractiveSession): SessionUpdate[] {
  return [
    { sessionUpdate: 'current_mode_update', currentModeId: session.getPermissionMode() },
    { sessionUpdate: 'config_option_update', configOptions: configOptionsOf(session) },
    { sessionUpdate: 'session_info_update' },
    { sessionUpdate: 'plan', entries: [] },
  ];
}

/** All that an editor shows beside the conversation, as one update of each kind. */
function factsOf(session: IInteractiveSession): SessionUpdate[] {
  return [
    { sessionUpdate: 'current_mode_update', currentModeId: session.getPermissionMode() },
    { sessionUpdate: 'config_option_update', configOptions: configOptionsOf(session) },
    { sessionUpdate: 'session_info_update', title: session.getInfo().name },
    { sessionUpdate: 'plan', entries: entriesOf(session.getPlan()) },
    { sessionUpdate: 'available_commands_update', availableCommands: commandsOf(session).map(describeCommand) },
    ...usageOf(session),
  ];
}

/** What an editor knows of a session's facts, so that it is sent only those that change. */
export class KnownFacts {
  readonly #known = new Map<string, string>();

  constructor(private readonly session: IInteractiveSession) {}

  /** Goes back to what an editor knows on opening the session. */
  reset(): void {
    this.#known.clear();
    this.#learn(assumedFactsOf(this.session));
  }

  /** The facts that have changed, which then count as known. */
  takeChanged(): SessionUpdate[] {
    const changed = factsOf(this.session).filter(
      (fact) => this.#known.get(fact.sessionUpdate) !== JSON.stringify(fact),
    );
    this.#learn(changed);
    return changed;
  }

  #learn(facts: readonly SessionUpdate[]): void {
    for (const fact of facts) this.#known.set(fact.sessionUpdate, JSON.stringify(fact));
  }
}
