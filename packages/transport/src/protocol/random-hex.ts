/** Random bytes as hex digits. `crypto.randomUUID` is missing from pages that are not served over HTTPS. */
export function randomHex(byteCount: number): string {
  const bytes = crypto.getRandomValues(new Uint8Array(byteCount));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
}
