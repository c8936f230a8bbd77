/** PostgreSQL refuses a notification of 8,000 bytes or more. */
const FRAME_LENGTH = 7900;

/**
 * Cuts a text into notifications. They are numbered, since PostgreSQL drops a repeat within one transaction, and in
 * base64, which every database encoding takes and which can be cut anywhere.
 */
export function toFrames(text: string): string[] {
  const encoded = Buffer.from(text).toString('base64');
  const count = Math.max(1, Math.ceil(encoded.length / FRAME_LENGTH));

  return Array.from({ length: count }, (_, index) => {
    const start = index * FRAME_LENGTH;
    return `${index + 1} ${count} ${encoded.slice(start, start + FRAME_LENGTH)}`;
  });
}

/** Puts texts together from their frames. One whose frames did not all come is passed over. */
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
