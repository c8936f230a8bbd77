/** PostgreSQL refuses a notification of 8,000 bytes or more. */
const FRAME_LENGTH = 7900;

/**
 * Splits a text into NOTIFY payloads. They are numbered, because PostgreSQL drops duplicate payloads within a
 * transaction. They are base64, which is valid in every database encoding and can be split anywhere.
 */
export function toFrames(text: string): string[] {
  const encoded = Buffer.from(text).toString('base64');
  const count = Math.max(1, Math.ceil(encoded.length / FRAME_LENGTH));

  return Array.from({ length: count }, (_, index) => {
    const start = index * FRAME_LENGTH;
    return `${index + 1} ${count} ${encoded.slice(start, start + FRAME_LENGTH)}`;
  });
}

/** Reassembles texts from their frames. A text with a missing frame is dropped. */
export function readFrames(receive: (text: string) => void): (frame: string) => void {
  let parts: string[] = [];

  return (frame) => {
    const [number, count, part = ''] = frame.split(' ');
    if (number === '1') parts = [];
    if (Number(number) !== parts.length + 1) return;

    parts.push(part);
    if (number === count) receive(Buffer.from(parts.splice(0).join(''), 'base64').toString());
  };
}
