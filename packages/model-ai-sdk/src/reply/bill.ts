import type { IUsage } from '@holdfast/interface/model';
import { z } from 'zod';
import { listedCost } from '../catalogue.js';
import { hostOf } from '../model-info.js';
import type { IAiSdkModel, IAiSdkOptions } from '../options.js';

const XAI_TICKS_PER_DOLLAR = 10_000_000_000;

const amount = z.number().nonnegative();
const decimal = z.string().regex(/^\d/).transform(Number).pipe(amount);

/** The forms of a server's `usage` that are known to give a call's whole cost, each read as US dollars. */
const chargeSchema = z.union([
  // With the customer's own key, OpenRouter's `cost` is only its fee.
  z
    .object({ is_byok: z.literal(true), cost: amount, cost_details: z.object({ upstream_inference_cost: amount }) })
    .transform(({ cost, cost_details }) => cost + cost_details.upstream_inference_cost),
  z.object({ is_byok: z.literal(false), cost: amount }).transform(({ cost }) => cost),
  // xAI.
  z.object({ cost_in_usd_ticks: amount }).transform((usage) => usage.cost_in_usd_ticks / XAI_TICKS_PER_DOLLAR),
  // Perplexity.
  z.object({ cost: z.object({ total_cost: amount }) }).transform(({ cost }) => cost.total_cost),
]);

/** Figures that are US dollars on most servers, though nothing in them says so. */
const unlabelledCostSchema = z.union([
  z.object({ cost: amount, is_byok: z.null().optional() }).transform(({ cost }) => cost),
  z.object({ estimated_cost: amount }).transform((usage) => usage.estimated_cost),
]);

/** With the customer's own key the AI Gateway charges nothing, and the model's maker charges the market's rate. */
const gatewayChargeSchema = z
  .object({ cost: decimal, marketCost: decimal.default(0) })
  .transform(({ cost, marketCost }) => cost || marketCost);

const hourCacheSchema = z.object({ ephemeral_1h_input_tokens: amount });

/** Most of these schemas do not fit most calls, and `safeParse` would word an error for each. */
function ifFits<TValue>(schema: z.ZodType<TValue>, value: unknown): TValue | undefined {
  return value !== undefined && schema.validate(value) ? schema.parse(value) : undefined;
}

interface IFinish {
  usage: { raw?: Readonly<Record<string, unknown>> };
  providerMetadata?: Readonly<Record<string, unknown>>;
}

/** Works out what one call cost. It reads the server's own events, since clients drop the fields that they do not know. */
export class Bill {
  readonly #at = new Date();
  #usage: Record<string, unknown> = {};
  #serviceTier: string | undefined;

  constructor(
    private readonly model: IAiSdkModel,
    private readonly options: IAiSdkOptions,
  ) {}

  /** Notes what one of the server's events says of the price. */
  read(event: unknown): void {
    if (!z.util.isObject(event)) return;

    for (const part of [event, event.response, event.message].filter(z.util.isObject)) {
      if (z.util.isObject(part.usage)) this.#usage = { ...this.#usage, ...part.usage };
      if (typeof part.service_tier === 'string') this.#serviceTier = part.service_tier;
    }
  }

  /** In US dollars. It is left out if it is unknown, or if the session is to use the `price` of the options. */
  total({ usage, providerMetadata }: IFinish, tokens: IUsage = {}): number | undefined {
    const reported = { ...usage.raw, ...this.#usage };
    const charge = ifFits(gatewayChargeSchema, providerMetadata?.gateway) ?? ifFits(chargeSchema, reported);
    if (charge !== undefined || this.options.price) return charge;

    const hourCacheTokens = ifFits(hourCacheSchema, reported.cache_creation)?.ephemeral_1h_input_tokens;
    const conditions = { at: this.#at, serviceTier: this.#serviceTier, hourCacheTokens };
    return (
      ifFits(unlabelledCostSchema, reported) ??
      listedCost(hostOf(this.model, this.options), this.model.modelId, tokens, conditions)
    );
  }
}
