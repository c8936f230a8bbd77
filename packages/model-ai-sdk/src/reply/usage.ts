import type { LanguageModelV3Usage } from '@ai-sdk/provider';
import type { IUsage } from '@holdfast/interface/model';
import { z } from 'zod';

type TSdkUsage = Omit<LanguageModelV3Usage, 'raw'> & { raw?: Readonly<Record<string, unknown>> };

function holdsNumber(raw: unknown, name: RegExp): boolean {
  if (!z.util.isObject(raw)) return false;
  return Object.entries(raw).some(([key, value]) =>
    typeof value === 'number' ? name.test(key) : holdsNumber(value, name),
  );
}

/** What a call used. Providers put zero where the server said nothing, so a zero counts only if the server sent it. */
export function toUsage({ inputTokens, outputTokens, raw }: TSdkUsage): IUsage | undefined {
  if (!inputTokens.total && !outputTokens.total) return undefined;

  const known = (count: number | undefined, rawName: RegExp): number | undefined => {
    if (count === undefined || !Number.isFinite(count) || count < 0) return undefined;
    return count > 0 || raw === undefined || holdsNumber(raw, rawName) ? count : undefined;
  };

  // No request is empty, so zero input is never true.
  const input = known(inputTokens.total || undefined, /input/);
  const output = known(outputTokens.total, /output|completion|candidates/i);

  // Some compatible servers count reasoning in the total but not in the output.
  const rest = typeof raw?.total_tokens === 'number' && input !== undefined ? raw.total_tokens - input : 0;

  const figures = {
    inputTokens: input,
    outputTokens: rest > (output ?? 0) ? rest : output,
    cacheReadTokens: known(inputTokens.cacheRead, /cached|cache_?(read|hit)/i),
    cacheWriteTokens: known(inputTokens.cacheWrite, /cache_?(creation|write)/i),
    reasoningTokens: known(outputTokens.reasoning, /reasoning|thoughts|thinking/i),
  };
  return Object.fromEntries(Object.entries(figures).filter(([, count]) => count !== undefined));
}
