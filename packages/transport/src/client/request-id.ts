const ID_BYTES = 16;

/** Makes a random id. `crypto.randomUUID` is missing from pages that are not served over HTTPS. */
export function createRequestId(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(ID_BYTES));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
}
