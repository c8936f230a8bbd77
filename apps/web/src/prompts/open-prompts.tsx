import './prompts.css';
import type { ISessionView, TPrompt } from '@holdfast/interface/session';
import { useSession } from '@holdfast/react';
import type { ReactNode } from 'react';
import { useCurrentSession } from '../shell/contexts.js';
import { ApprovalCard } from './approval-card.js';
import { ClientCallCard } from './client-call-card.js';
import { PlanCard } from './plan-card.js';
import { QuestionCard } from './question-card.js';
import { ReturnFocusContext } from './use-answer.js';

/** The plan that waits for a decision, if one does. */
export function selectWaitingPlan({ plan, isRunning, permissionMode }: ISessionView): ISessionView['plan'] {
  return plan?.status === 'proposed' && permissionMode === 'plan' && !isRunning ? plan : undefined;
}

function PromptCard({ prompt }: { prompt: TPrompt }): ReactNode {
  if (prompt.type === 'permission_request') return <ApprovalCard prompt={prompt} />;
  return prompt.clientCall ? (
    <ClientCallCard prompt={prompt} call={prompt.clientCall} />
  ) : (
    <QuestionCard prompt={prompt} />
  );
}

/**
 * A card for all that waits for a person, in the chat or outside it. It goes when anyone answers, here or elsewhere.
 * `returnFocus` is called when that would leave the keyboard's focus nowhere.
 */
export function OpenPrompts({ returnFocus }: { returnFocus?(): void }): ReactNode {
  const session = useCurrentSession();
  const prompts = useSession(session, (state) => state.prompts);
  const plan = useSession(session, selectWaitingPlan);

  return (
    <ReturnFocusContext value={returnFocus}>
      {prompts.map((prompt) => (
        <PromptCard key={prompt.promptId} prompt={prompt} />
      ))}
      {plan && <PlanCard key={plan.text} plan={plan} />}
    </ReturnFocusContext>
  );
}
