import { priceSchema, THINKING_LEVELS } from '@holdfast/interface/model';
import { LIMITS, PERMISSION_MODES, settingsSchema } from '@holdfast/interface/session';
import { permissionRulesSchema } from '@holdfast/interface/tool';
import { mcpServerSchema } from '@holdfast/tools-mcp';
import { z } from 'zod';
import { isProviderType, PROVIDER_TYPES } from '../models/providers.js';

const modelName = z
  .string()
  .regex(/^(demo|[^/\s]+\/\S+)$/, { error: ({ input }) => `"${input}" is not a model. Write PROVIDER/ID, or demo` });

const providerSchema = z
  .strictObject({
    type: z.enum(PROVIDER_TYPES).describe('The API that it speaks. A built-in provider needs none.'),
    baseUrl: z.string().min(1).describe('The address of its API, with any version such as /v1.'),
    apiKey: z.string().describe('Its key, best given as a reference to an environment variable.'),
    headers: z.record(z.string(), z.string()).describe('Sent with each request.'),
  })
  .partial();

const providersSchema = z.record(z.string().regex(/^[\w.-]+$/), providerSchema).superRefine((providers, context) => {
  for (const [name, { type }] of Object.entries(providers)) {
    if (type !== undefined || isProviderType(name)) continue;
    context.addIssue({ code: 'custom', path: [name], message: `needs a "type": ${PROVIDER_TYPES.join(', ')}` });
  }
});

const { tiers } = priceSchema.shape;
const strictPriceSchema = priceSchema.strict().extend({
  tiers: z
    .array(tiers.unwrap().element.strict())
    .pipe(tiers.unwrap())
    .optional()
    .describe('Prices for all of a call whose input tokens are "above" a number.'),
});

const overrideSchema = z
  .strictObject({
    contextWindow: z.int().positive().describe('Tokens of input and output together.'),
    maxOutputTokens: z.int().positive().describe('Tokens in one reply.'),
    price: strictPriceSchema.describe('US dollars for a million tokens.'),
  })
  .partial();

const limitsSchema = settingsSchema.pick({
  maxTicks: true,
  maxTokens: true,
  maxCost: true,
  maxAgents: true,
  maxRetries: true,
  maxToolResultLength: true,
  firstByteTimeoutMs: true,
  idleTimeoutMs: true,
});

/** What a settings file holds. */
export const settingsFileSchema = z
  .strictObject({
    $schema: z.string().describe('Where an editor finds this schema.'),
    model: modelName.describe('The model of new sessions.'),
    models: z.array(modelName).max(LIMITS.listLength).describe('The models that the chat can switch between.'),
    fallbackModel: modelName.describe('Takes over a turn once the retries are spent.'),
    thinkingLevel: z.enum(THINKING_LEVELS).describe('How much a model thinks before it answers.'),
    providers: providersSchema.describe('Providers by name, for use in PROVIDER/ID.'),
    modelOverrides: z.record(modelName, overrideSchema).describe("Facts that win over the catalogue's, by model."),
    permissionMode: z.enum(PERMISSION_MODES).describe('What runs without asking.'),
    permissions: permissionRulesSchema.describe('Rules such as bash(npm test*). Those of all sources apply.'),
    limits: limitsSchema.describe('Limits on what one message sets off, and on each model call.'),
    mcpServers: z.record(z.string().min(1), mcpServerSchema).describe('MCP servers whose tools the model gets.'),
    extensions: z
      .array(z.string().min(1))
      .max(LIMITS.listLength)
      .describe("Paths of modules to load, from this file's folder."),
  })
  .partial()
  .meta({ title: 'Holdfast settings', allowComments: true, allowTrailingCommas: true });

/** What a settings file holds. */
export interface ISettingsValues extends z.infer<typeof settingsFileSchema> {}
