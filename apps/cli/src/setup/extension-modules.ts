import { pathToFileURL } from 'node:url';
import { type IExtension, messageOf, nameSchema } from '@holdfast/interface/session';
import { defineTool } from '@holdfast/interface/tool';
import { z } from 'zod';
import { UsageError } from '../program/exit.js';
import type { ISettings } from '../settings/load-settings.js';
import { modulePath } from '../settings/project.js';

const extensionSchema = z.custom<IExtension>(
  (value) => z.util.isObject(value) && nameSchema.safeParse(value.name).success,
);

async function importExtensions(path: string): Promise<IExtension[]> {
  const { default: exported }: { default?: unknown } = await import(pathToFileURL(path).href);

  // A module may lie where it can import neither of these.
  const made: unknown = typeof exported === 'function' ? await exported({ defineTool, z }) : exported;
  const parsed = z.array(extensionSchema).safeParse([made].flat());
  if (parsed.success) return parsed.data;

  throw new Error(
    'its default export must be an extension with a name, a list of them, or a function that gives those',
  );
}

/** Loads the modules that the settings name, in order. One that fails stops the command, as it may be a guard. */
export async function loadExtensionModules({ layers }: ISettings): Promise<IExtension[]> {
  const extensions: IExtension[] = [];

  for (const { values, path = '', locate } of layers) {
    for (const [index, name] of values.extensions?.entries() ?? []) {
      try {
        extensions.push(...(await importExtensions(modulePath(path, name))));
      } catch (error) {
        const reason = messageOf(error).replace(/ imported from .*/, '');
        throw new UsageError(
          `${locate(['extensions', index])}: ${name} did not load: ${reason}. Mend it or remove it.`,
        );
      }
    }
  }
  return extensions;
}
