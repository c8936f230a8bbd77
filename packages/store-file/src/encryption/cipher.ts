import { crc32 } from 'node:zlib';

/** How one session's data is turned into what is stored. A `place` names the part of the session that data is for. */
export interface ICipher {
  /** Tells one key from another, and gives neither away. There is none without a key. */
  readonly keyId?: string;
  seal(value: unknown, place: string): unknown;
  /** `undefined` unless this is what was sealed for that place. */
  open(stored: unknown, place: string): unknown;
  sealBytes(bytes: Uint8Array, place: string): Uint8Array;
  openBytes(stored: Uint8Array, place: string): Uint8Array | undefined;
  /** The name of a blob's folder. */
  nameBlob(hash: string): string;
  /** 32 bits that stand for a label and some bytes in an index. */
  digest(label: string, bytes?: Uint8Array): number;
}

/** Stores everything as it is. */
export const NO_CIPHER: ICipher = {
  seal: (value) => value,
  open: (stored) => stored,
  sealBytes: (bytes) => bytes,
  openBytes: (stored) => stored,
  nameBlob: (hash) => hash,
  digest: (label, bytes) => (bytes ? crc32(bytes, crc32(label)) : crc32(label)),
};
