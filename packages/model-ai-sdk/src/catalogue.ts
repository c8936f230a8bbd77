import type { IModelInfo, IPrice } from '@holdfast/interface/model';
import { calcPrice, findProvider, type ModelPrice } from '@pydantic/genai-prices';
import { MODEL_CONFIGS, type ModelConfig } from 'llm-zoo';

/** What the catalogues say of a model. What they do not say is left out. */
export interface ICatalogueEntry extends Pick<IModelInfo, 'contextWindow' | 'maxOutputTokens' | 'canThink' | 'price'> {
  readsImages?: boolean;
}

/** Where the AI SDK and the price catalogue name a vendor differently. */
const PRICE_VENDORS = new Map([
  ['xai', 'x-ai'],
  ['vertex', 'google'],
  ['amazon-bedrock', 'aws'],
  ['togetherai', 'together'],
]);

const RELEASE_DATE = /-(\d{8}|\d{4}-\d{2}-\d{2})$/;

function priceOf(prices: ModelPrice): IPrice | undefined {
  const baseRate = (name: string): number | undefined => {
    const rate = prices[name];
    return typeof rate === 'object' ? rate.base : rate;
  };

  const input = baseRate('input_mtok');
  const output = baseRate('output_mtok');
  if (input === undefined || output === undefined) return undefined;

  return { input, output, cacheRead: baseRate('cache_read_mtok'), cacheWrite: baseRate('cache_write_mtok') };
}

function findPricing(vendor: string, modelId: string): ReturnType<typeof calcPrice> {
  const providerId = PRICE_VENDORS.get(vendor) ?? vendor;

  // The catalogue matches vendors loosely, and would give OpenAI's prices to any "openai-compatible" server.
  if (findProvider({ providerId })?.id !== providerId) return null;
  return calcPrice({}, modelId, { providerId });
}

/** A model is listed once for each of its modes, such as with and without thinking. */
function findModes(vendor: string, modelId: string): ModelConfig[] {
  const name = modelId.replace(RELEASE_DATE, '');
  return Object.values(MODEL_CONFIGS).filter(
    (mode) => mode.provider === vendor && mode.fullName.replace(RELEASE_DATE, '') === name,
  );
}

/** Looks a model up offline. The vendor counts, because another host of a model has its own limits and prices. */
export function lookUpModel(vendor: string, modelId: string): ICatalogueEntry {
  const pricing = findPricing(vendor, modelId);
  const modes = findModes(vendor, modelId);
  const [listed] = modes;

  const contextWindow = pricing?.model.context_window ?? listed?.contextWindow;

  // An output limit that fills the window means that the two catalogues describe different releases.
  const isConsistent = listed !== undefined && listed.maxOutputTokens < (contextWindow ?? Infinity);

  return {
    contextWindow,
    price: pricing ? priceOf(pricing.model_price) : undefined,
    maxOutputTokens: isConsistent ? listed.maxOutputTokens : undefined,
    canThink: listed && modes.some((mode) => mode.capabilities.supportsReasoning),
    readsImages: listed?.capabilities.supportsVision,
  };
}
