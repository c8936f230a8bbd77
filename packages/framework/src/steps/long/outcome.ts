import type { TLongOperation } from '@holdfast/interface/internal';
import type { TEntryDraft } from '@holdfast/interface/log';

/** What a long operation stores as it ends, and what its caller gets. */
export interface IOutcome {
  drafts?: TEntryDraft[];
  result: unknown;
}

/** The long operation of one kind. */
export type TLongOperationOf<TKind extends TLongOperation['kind']> = Extract<TLongOperation, { kind: TKind }>;
