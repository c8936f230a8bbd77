import {
  Client,
  type JSONRPCResponse,
  type RequestOptions,
  specTypeSchemas,
  type Tool,
} from '@modelcontextprotocol/client';
import { z } from 'zod';

/** What a server lists, and what is wrong with the entries that are not tools. */
export interface IListing {
  tools: Tool[];
  problems: string[];
}

/** A response does not name its method. This fits a page of tools, and no call's result. */
const pageSchema = z.looseObject({ tools: z.array(z.unknown()), content: z.never().optional() });
const nameSchema = z.object({ name: z.string() });

/** The SDK's client refuses a whole list for one malformed tool, and drops a result that misses its output schema. */
export class LenientClient extends Client {
  /** By tool name. They are kept from the SDK, so that it hands over every result. */
  readonly outputSchemas = new Map<string, Tool['outputSchema']>();

  readonly #problems = new Set<string>();

  async readListing(options: RequestOptions): Promise<IListing> {
    this.#problems.clear();
    const { tools } = await this.listTools(undefined, { ...options, cacheMode: 'refresh' });
    return { tools, problems: [...this.#problems] };
  }

  /** Sees each response before the SDK validates it. */
  protected override _onresponse(response: JSONRPCResponse): void {
    const page = 'result' in response ? pageSchema.safeParse(response.result).data : undefined;
    const tools = page?.tools.flatMap((entry) => this.#screen(entry) ?? []);
    super._onresponse(page ? { ...response, result: { ...page, tools } } : response);
  }

  #screen(entry: unknown): Tool | undefined {
    const checked = specTypeSchemas.Tool['~standard'].validate(entry);

    if (checked.issues) {
      const name = nameSchema.safeParse(entry).data?.name;
      const label = name === undefined ? 'One with no name' : `"${name}"`;
      this.#problems.add(`${label} is malformed: ${z.prettifyError({ issues: checked.issues.slice(0, 1) })}.`);
      return undefined;
    }

    const { outputSchema, ...tool } = checked.value;
    this.outputSchemas.set(tool.name, outputSchema);
    return tool;
  }
}
