/** How the kinds of file that models can look at begin, with each byte as two hexadecimal digits. */
const SIGNATURES: Record<string, RegExp> = {
  'image/png': /^89504e470d0a1a0a/,
  'image/jpeg': /^ffd8ff/,
  'image/gif': /^474946383[79]61/,
  'image/webp': /^52494646.{8}57454250/,
  'application/pdf': /^255044462d/,
};

/** The type of an image or a PDF. It goes by content, because providers refuse a file whose type is misstated. */
export function detectMediaType(bytes: Buffer): string | undefined {
  const start = bytes.toString('hex', 0, 12);
  return Object.entries(SIGNATURES).find(([, signature]) => signature.test(start))?.[0];
}
