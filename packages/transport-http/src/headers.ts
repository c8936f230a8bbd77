/** The headers of the protocol. Values that can hold any text are percent-encoded. */
export const HEADERS = {
  protocol: 'Holdfast-Protocol',
  requestId: 'Idempotency-Key',
  retry: 'Holdfast-Retry',
  cursor: 'Last-Event-ID',
  seq: 'Holdfast-Seq',
  closed: 'Holdfast-Closed',
} as const;

/** Undoes percent-encoding. A value that is not such an encoding, like a key typed by hand, stays as it is. */
export function decodeHeader(value: string | null | undefined): string | undefined {
  try {
    return value ? decodeURIComponent(value) : undefined;
  } catch {
    return value ?? undefined;
  }
}
