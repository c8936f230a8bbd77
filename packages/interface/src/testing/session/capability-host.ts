import { createError } from '../../base/errors.js';
import { type ISessionCapabilityMap, SESSION_CAPABILITY_MEMBER_KEYS } from '../../session/contract/session.js';

type TSliceName = keyof ISessionCapabilityMap;

type TIntersection<TUnion> = (TUnion extends unknown ? (value: TUnion) => void : never) extends (
  value: infer TAll,
) => void
  ? TAll
  : never;

/** Something that says which slices of a session it has. */
export interface ISessionCapabilityHost {
  readonly capabilities: Readonly<Partial<ISessionCapabilityMap>>;
}

/** An object with the members of the named slices, and no others. */
export type TSessionCapabilityHost<TName extends TSliceName> = ISessionCapabilityHost &
  TIntersection<ISessionCapabilityMap[TName]>;

/** A slice, or word that it is not there. */
export type TSessionCapability<TSlice> = { provided: true; value: TSlice } | { provided: false };

function memberNamesOf(sliceName: string): readonly string[] {
  const slices = new Map<string, readonly string[]>(Object.entries(SESSION_CAPABILITY_MEMBER_KEYS));
  const names = slices.get(sliceName);
  if (names) return names;

  const known = [...slices.keys()].join(', ');
  throw createError('invalid_argument', `There is no session slice ${JSON.stringify(sliceName)}. Use one of ${known}.`);
}

function boundMembersOf(sliceName: string, slice: object | undefined): [string, unknown][] {
  return memberNamesOf(sliceName).map((name) => {
    const member: unknown = Reflect.get(slice ?? {}, name);
    if (typeof member === 'function') return [name, member.bind(slice)];

    throw createError('invalid_argument', `The slice "${sliceName}" has no ${name}. Give it all of its members.`);
  });
}

/** Makes an object out of some slices. An unknown or incomplete slice is `invalid_argument`. */
export function createSessionCapabilityHost<TName extends TSliceName>(
  slices: Pick<ISessionCapabilityMap, TName>,
): TSessionCapabilityHost<TName> {
  const members = Object.entries<object>(slices).flatMap(([name, slice]) => boundMembersOf(name, slice));
  const host: ISessionCapabilityHost = { ...Object.fromEntries(members), capabilities: Object.freeze({ ...slices }) };
  return host as TSessionCapabilityHost<TName>;
}

/** Finds a slice in a capability host, or in any object that has all of its members, such as a session. */
export function readSessionCapability<TName extends TSliceName>(
  host: ISessionCapabilityHost | object,
  key: TName,
): TSessionCapability<ISessionCapabilityMap[TName]> {
  const names = memberNamesOf(key);
  const slice: object = ('capabilities' in host && host.capabilities?.[key]) || host;

  const isProvided = names.every((name) => typeof Reflect.get(slice, name) === 'function');
  return isProvided ? { provided: true, value: slice as ISessionCapabilityMap[TName] } : { provided: false };
}
