/** The variables that hold the keys of model providers, and Holdfast's own secrets. */
const SECRET_NAMES = [
  /(^|_)API_KEY$/i,
  /^(ANTHROPIC|CLAUDE|OPENAI|AZURE_OPENAI|GEMINI|OLLAMA|HOLDFAST)_(\w+_)?(KEY|TOKEN|SECRET)$/i,
  /^(AWS_BEARER_TOKEN_BEDROCK|HF_TOKEN|REPLICATE_API_TOKEN|HOLDFAST_STORE)$/i,
];

/** This process's environment without its keys, and then with `changes`, where `undefined` takes a variable out. */
export function commandEnvironment(changes: NodeJS.ProcessEnv = {}): NodeJS.ProcessEnv {
  const inherited = Object.entries(process.env).filter(([name]) => !SECRET_NAMES.some((secret) => secret.test(name)));
  return { ...Object.fromEntries(inherited), ...changes };
}
