import { transportError } from '@holdfast/transport/carrier';
import { createParser } from 'eventsource-parser';
import { asDisconnection, parseJson } from './requester.js';

/** Reads server-sent events until their stream ends. `onBytes` hears of everything that comes, heartbeats too. */
export async function readEvents(
  { body, headers }: Response,
  receive: (data: unknown) => void,
  onBytes: () => void,
): Promise<void> {
  if (!body || !headers.get('content-type')?.startsWith('text/event-stream')) {
    throw transportError('unreadable_reply', 'The reply is not a stream of events. Check that the address is right.');
  }

  const reader = body.getReader();
  const decoder = new TextDecoder();
  const parser = createParser({ onEvent: ({ data }) => receive(parseJson(data)) });

  for (;;) {
    const { done, value } = await reader.read().catch(asDisconnection);
    if (done) return;

    onBytes();
    parser.feed(decoder.decode(value, { stream: true }));
  }
}
