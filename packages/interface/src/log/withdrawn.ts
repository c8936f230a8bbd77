import type { ITurn } from '../session/log/turns.js';

/** Whether a person wrote a turn, so that it can be edited and sent again. */
export function isWritten({ source, directCall, peer }: ITurn): boolean {
  return source === 'user' && !directCall && !peer;
}

/** Words for a turn that stopping took back, with its whole text and the names of its files. */
export function describeWithdrawn(turn: ITurn): string {
  const { input, attachments = [], peer, driverId, directCall } = turn;
  const sender = isWritten(turn) ? '' : `, from ${peer ? `session ${peer.sessionId}` : driverId}`;
  const files = attachments.map(({ name, mediaType }) => `[${name ?? mediaType}]`);

  return [`Not sent${sender}:`, directCall ? `a call of ${directCall.toolName}` : input, ...files].join(' ');
}
