import { textOfDraft } from '../editor/draft.js';
import { type IChoice, Menu } from '../menus/menu.js';
import { replyBlock, ruleBlock } from '../transcript/blocks.js';
import type { Chat } from './chat.js';
import { runCommand } from './send.js';

function planMenu(chat: Chat): Menu {
  function close(): void {
    chat.picker = undefined;
  }

  const answer = (label: string, line: string): IChoice => ({
    label,
    choose(): void {
      close();
      runCommand(chat, line);
    },
  });

  return new Menu({
    title: 'Carry out this plan?',
    placeholder: 'or say what to change',
    hint: 'enter confirm · esc decide later with /plan',
    cancel: close,
    choices: (typed) =>
      typed
        ? [answer('Ask for another plan', `/plan revise ${typed}`)]
        : [answer('Yes, leave plan mode', '/plan approve'), { label: 'Not now', choose: close }],
  });
}

/** Shows each plan once it is proposed and the session is idle, until the returned function is called. */
export function offerPlans(chat: Chat): () => void {
  let offered: string | undefined;
  let menu: Menu | undefined;

  function withdraw(): void {
    if (!menu || chat.picker !== menu) return;

    chat.picker = undefined;
    chat.composer.restore(textOfDraft(menu.draft));
  }

  function offer(): void {
    const { plan, permissionMode, isRunning } = chat.view;
    const proposed = permissionMode === 'plan' && plan?.status === 'proposed' ? plan.text : undefined;
    if (proposed === offered) return;

    withdraw();
    if (isRunning) return;

    offered = proposed;
    if (proposed === undefined) return;

    chat.transcript.add(ruleBlock('Plan'));
    chat.transcript.add(replyBlock(proposed));
    menu = planMenu(chat);
    if (chat.composer.text === '') chat.picker ??= menu;
    else chat.hint = 'Answer the plan with /plan.';
    chat.refresh();
  }

  offer();
  return chat.subscribe(offer);
}
