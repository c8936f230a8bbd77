import type { ISessionHeader } from '@holdfast/interface/session';
import { digestOf, optional } from './encoding.js';

/** The columns by which a list is filtered, as they are for a session with this header. */
export function filterColumnsOf(header: ISessionHeader): Record<string, unknown> {
  const metadata = Object.entries(header.metadata).filter(([, value]) => value !== undefined);

  return {
    parent_id: header.parentSessionId ?? null,
    owner_digest: digestOf(header.owner),
    cwd_digest: optional(header.cwd, digestOf),
    metadata_digests: metadata.map(digestOf),
    metadata_key_digests: metadata.map(([key]) => digestOf(key)),
  };
}
