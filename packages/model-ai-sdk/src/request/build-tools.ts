import type { LanguageModelV3FunctionTool, LanguageModelV3ProviderTool } from '@ai-sdk/provider';
import { copyJson } from '@holdfast/interface/log';
import type { IModelTool } from '@holdfast/interface/model';
import type { TJsonObject } from '@holdfast/interface/session';
import { visitSchemas } from '@holdfast/interface/tool';
import type { IDialect } from '../dialects/dialect.js';
import { flattenRoot } from '../schemas/flatten-root.js';
import { gatherReferences } from '../schemas/references.js';
import { currentDraft } from '../schemas/rules.js';
import { UnfitTool } from '../schemas/schema.js';

type TSdkTool = LanguageModelV3FunctionTool | LanguageModelV3ProviderTool;

/** The result may allow more than the original, against which the session still checks each call. */
function fitSchema(original: TJsonObject, { schemaRules }: IDialect): TJsonObject {
  const root = copyJson(original);
  gatherReferences(root);
  visitSchemas(root, (schema) => currentDraft(schema, schema === root));
  flattenRoot(root);

  visitSchemas(root, (schema) => {
    for (const rule of schemaRules) rule(schema, schema === root);
  });
  return root;
}

function isQualified(id: string): id is `${string}.${string}` {
  return id.includes('.');
}

function toFunctionTool(tool: IModelTool, dialect: IDialect): LanguageModelV3FunctionTool {
  const { name, description, inputSchema, providerOptions } = tool;
  const strict = tool.strict ?? (dialect.assumesStrictTools ? false : undefined);

  return {
    type: 'function',
    name,
    description,
    inputSchema: fitSchema(inputSchema, dialect),
    ...(strict !== undefined && { strict }),
    ...(providerOptions && { providerOptions: copyJson(providerOptions) }),
  };
}

function toSdkTool(tool: IModelTool, dialect: IDialect): TSdkTool {
  const { name, provider } = tool;
  if (!provider) return toFunctionTool(tool, dialect);

  const { id, args } = provider;
  if (isQualified(id) && dialect.takesProviderTool(id)) return { type: 'provider', id, name, args: copyJson(args) };
  throw new UnfitTool(`its provider does not offer ${id}`);
}

/** The tools that a model can be given, and a warning for each of the others. */
export function buildTools(
  offered: readonly IModelTool[],
  dialect: IDialect,
  modelId: string,
): { tools: TSdkTool[] | undefined; warnings: string[] } {
  const tools: TSdkTool[] = [];
  const warnings: string[] = [];

  for (const tool of offered) {
    try {
      tools.push(toSdkTool(tool, dialect));
    } catch (error) {
      if (!(error instanceof UnfitTool)) throw error;
      warnings.push(`The tool ${tool.name} is left out for ${modelId}: ${error.message}.`);
    }
  }
  return { tools: tools.length > 0 ? tools : undefined, warnings };
}
