import type { ICaller, TPrompt } from '@holdfast/interface/session';

/** Whether a prompt is one that a caller must leave to staff, and so must not be offered. */
export function isForStaff(caller: ICaller | undefined, prompt: TPrompt): boolean {
  return caller?.access === 'chat' && prompt.type === 'permission_request' && !prompt.userMayApprove;
}
