import type { ISessionContext } from '@holdfast/interface/session';
import type { ISubject, IToolContext } from '@holdfast/interface/tool';
import { z } from 'zod';
import { Snapshots } from '../checkpoints/snapshots.js';
import type { IFileSystem } from '../files/file-system.js';
import { forRealPaths, isThisDisk } from '../files/node-file-system.js';
import { cautionForControlFile } from '../judging/control-files.js';
import { judgeByRules, withCaution } from '../judging/file-rules.js';
import { cautionForImportedFile } from '../judging/imported-files.js';
import { createLocator, type ILocation, type ILocator } from '../judging/locations.js';
import type { Secrets } from '../secrets/secrets.js';

/** A path in a tool's arguments. */
export const pathSchema = z
  .string()
  .min(1)
  .max(4096)
  .refine((path) => !path.includes('\0'), 'must not hold a NUL character')
  .describe('Absolute, or relative to the working directory');

/** Text that goes into a file. Half of a surrogate pair has no bytes in UTF-8. */
export const fileTextSchema = z
  .string()
  .refine((text) => !/\p{Surrogate}/u.test(text), 'must not hold half of a surrogate pair');

/** The files that one set of tools works on. */
export class Workspace {
  /** Only this machine's disk can be watched for what commands do. */
  readonly snapshots: Snapshots | undefined;
  /** The same files, for reading and writing at a location. */
  readonly located: IFileSystem;
  readonly #calls = new WeakMap<IToolContext, Map<string, ILocation>>();
  readonly #changes = new Map<string, Promise<unknown>>();

  constructor(
    readonly files: IFileSystem,
    readonly secrets: Secrets,
    readonly protectedFolders: readonly string[],
  ) {
    this.located = forRealPaths(files);
    this.snapshots = isThisDisk(files)
      ? new Snapshots(files, secrets, (context) => this.locatorFor(context))
      : undefined;
  }

  /** Finds where paths lead for a session. */
  locatorFor(context: ISessionContext): Promise<ILocator> {
    return createLocator(this.files, context.cwd, this.protectedFolders);
  }

  /** Finds where one path leads. */
  async locate(path: string, context: ISessionContext): Promise<ILocation> {
    return (await this.locatorFor(context)).locate(path);
  }

  /** Finds where a call's path leads, once, so that the call runs on the place that was judged. */
  async locateForCall(path: string, context: IToolContext): Promise<ILocation> {
    const known = this.#calls.get(context) ?? new Map<string, ILocation>();
    const location = known.get(path) ?? (await this.locate(path, context));

    this.#calls.set(context, known.set(path, location));
    return location;
  }

  /** What changing a file touches. It calls for caution in more places than reading does. */
  async subjectToChange(location: ILocation, context: ISessionContext): Promise<ISubject> {
    const { subject } = location;
    return withCaution(
      subject,
      subject.caution ??
        cautionForImportedFile(location.path, context) ??
        (await cautionForControlFile(this.files, location, context.cwd)),
    );
  }

  /** Runs a change after the earlier changes of that file, so that sessions in one folder keep each other's edits. */
  async change<TResult>(path: string, work: () => Promise<TResult>): Promise<TResult> {
    const change = (this.#changes.get(path) ?? Promise.resolve()).then(work, work);
    this.#changes.set(path, change);

    try {
      return await change;
    } finally {
      if (this.#changes.get(path) === change) this.#changes.delete(path);
    }
  }
}

/** Whether a rule forbids reading a file. Other tools must then not give its content away. */
export function isReadDenied({ subject }: ILocation, context: ISessionContext): boolean {
  return context.judge({ name: 'read', effect: 'inspect' }, [subject]) === 'deny';
}

/** Whether a file's text is kept from the log and the model until a person lets `read` have it. */
export function isConfidential({ subject, holdsCredentials }: ILocation, context: ISessionContext): boolean {
  if (holdsCredentials) return context.judge({ name: 'read', effect: 'inspect' }, [subject]) !== 'allow';
  return judgeByRules('read', subject, context) !== 'allow';
}
