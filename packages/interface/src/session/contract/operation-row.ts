import type { z } from 'zod';
import type { TDriverId } from '../log/messages.js';
import type { ISessionState } from '../state/state.js';
import type { TAccess } from './access.js';

/** Says who asks, for display. */
export interface IDriven {
  driverId?: TDriverId;
}

/** The member of a session that calls an operation: its slice, and how its parameters become the operation's arguments. */
export interface IMember<TSlice extends string = string, TParams extends unknown[] = never[], TArgs = unknown> {
  slice: TSlice;
  toArgs(...params: TParams): TArgs;
}

/** A row of the operation table. */
export interface IOperation<TArgs extends z.ZodType = z.ZodType, TResult extends z.ZodType = z.ZodType> {
  summary: string;
  /** Left out if the member has logic of its own, or if there is none. */
  member?: IMember;
  args: TArgs;
  result: TResult;
  /** The least access that any call needs. */
  access: TAccess;
  /** Whether this call needs `admin` all the same. */
  needsAdmin?(args: z.output<TArgs>, state: ISessionState): boolean;
}

export function operation<
  TArgs extends z.ZodType,
  TResult extends z.ZodType,
  TMember extends IMember<string, never[], { [TField in keyof z.input<TArgs>]: unknown }> | undefined = undefined,
>(
  row: Omit<IOperation<TArgs, TResult>, 'member'> & { member?: TMember },
): IOperation<TArgs, TResult> & { member: TMember } {
  return { ...row, member: row.member as TMember };
}

export function member<const TSlice extends string, TParams extends unknown[], TArgs>(
  slice: TSlice,
  toArgs: (...params: TParams) => TArgs,
): IMember<TSlice, TParams, TArgs> {
  return { slice, toArgs };
}

/** The same schema, with a name for its type that members then show. */
export function named<TValue>(schema: z.ZodType<TValue>): z.ZodType<TValue> {
  return schema;
}
