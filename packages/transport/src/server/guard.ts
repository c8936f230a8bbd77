import { callerSchema } from '@holdfast/interface/host';
import {
  APP_PRINCIPAL,
  createError,
  type ICaller,
  type IClock,
  isHoldfastError,
  parseArgument,
  systemClock,
} from '@holdfast/interface/session';
import { z } from 'zod';
import { transportError } from '../protocol/errors.js';

const LOOPBACK_NAMES = ['localhost', '127.0.0.1', '[::1]'];
const TOKEN_HOLDER: ICaller = { principal: APP_PRINCIPAL, access: 'admin' };

/** A caller, and how long its credentials hold. */
export interface IAuthorizedCaller extends ICaller {
  /** When its sockets and event streams are ended, in milliseconds since 1970. Without it, they never are. */
  expiresAt?: number;
}

/** Who may reach a server. Give `token` or `authorize`. */
export interface IAccessOptions {
  /** A bearer token that gives `admin` access to the sessions that the app itself owns. */
  token?: string;
  /** Names the caller of a request, or gives `undefined` to refuse it. It must not read the body. */
  authorize?(request: Request): IAuthorizedCaller | undefined | Promise<IAuthorizedCaller | undefined>;
  /** The names, without ports, that the server goes by besides loopback. `any` turns the check off. */
  allowedHosts?: readonly string[] | 'any';
  /** The other origins whose pages may use the server, such as `https://app.example.com`. They get CORS headers. */
  allowedOrigins?: readonly string[];
  /** Tells whether a caller has expired. It is the system's unless given. */
  clock?: IClock;
}

/** The checks that a request passes before it reaches the host. */
export interface IGuard {
  /** Throws `forbidden` for a foreign `Host` or `Origin`. */
  checkSource(request: Request): void;
  /** Names the request's caller, or throws `unauthenticated`. */
  identify(request: Request): Promise<IAuthorizedCaller>;
  /** The request's origin, if it is one of `allowedOrigins`. */
  corsOriginOf(request: Request): string | undefined;
}

function parseUrl(text: string): URL | undefined {
  return URL.canParse(text) ? new URL(text) : undefined;
}

const hostNameSchema = z
  .string()
  .toLowerCase()
  .refine((name) => parseUrl(`http://${name}`)?.hostname === name, 'must be a name with no scheme or port');

const originSchema = z
  .string()
  .regex(/^[a-z][a-z\d+.-]*:\/\/[^/*\sA-Z]+$/, 'must be an origin such as https://app.example.com, with no path');

/** A token that fits in a header. */
export const tokenSchema = z.string().regex(/^[!-~]+$/, 'must be printable ASCII with no spaces, and not empty');

const accessSchema = z.object({
  token: tokenSchema.optional(),
  allowedHosts: z.union([z.literal('any'), z.array(hostNameSchema)]).default([]),
  allowedOrigins: z.array(originSchema).default([]),
});

const authorizedSchema = callerSchema.omit({ isSession: true }).extend({ expiresAt: z.number().optional() });

/** The token in a request's `Authorization: Bearer` header. */
export function bearerTokenOf(request: Request): string | undefined {
  return /^Bearer +(\S+)$/i.exec(request.headers.get('authorization') ?? '')?.[1];
}

/** Compares in a time that does not depend on how much of the guess is right. */
function isSameSecret(secret: string, guess: string): boolean {
  let difference = secret.length ^ guess.length;
  for (let index = 0; index < guess.length; index++) {
    difference |= guess.charCodeAt(index) ^ secret.charCodeAt(index % secret.length);
  }
  return difference === 0;
}

function authorizerOf({ token, authorize }: IAccessOptions): NonNullable<IAccessOptions['authorize']> {
  if (authorize && token === undefined) return authorize;
  if (token !== undefined && !authorize) {
    return (request) => (isSameSecret(token, bearerTokenOf(request) ?? '') ? TOKEN_HOLDER : undefined);
  }

  throw createError('invalid_argument', 'A server must know who may use it. Give either token or authorize.');
}

/** Makes the checks for a server. */
export function createGuard(options: IAccessOptions): IGuard {
  const { allowedHosts, allowedOrigins } = parseArgument(accessSchema, options, 'access options');
  const authorize = authorizerOf(options);
  const { clock = systemClock } = options;

  /** A failure here is the server's own, such as a directory that is down, so clients are told to try again. */
  async function findCaller(request: Request): Promise<IAuthorizedCaller | undefined> {
    try {
      const caller = await authorize(request);
      return caller ? authorizedSchema.parse(caller) : undefined;
    } catch (error) {
      if (isHoldfastError(error, 'unauthenticated', 'forbidden', 'rate_limited')) throw error;
      throw transportError(
        'authorize_failed',
        "The server could not check credentials. Look in the server's log.",
        error,
      );
    }
  }

  function isOwnHost(host: string): boolean {
    const name = /^(.*?)(:\d+)?$/.exec(host)?.[1] ?? '';
    return allowedHosts === 'any' || LOOPBACK_NAMES.includes(name) || allowedHosts.includes(name);
  }

  return {
    checkSource(request): void {
      const host = (request.headers.get('host') ?? new URL(request.url).host).toLowerCase();
      if (!isOwnHost(host)) {
        const message = `This server does not go by ${JSON.stringify(host)}. If it should, add that to allowedHosts.`;
        throw transportError('foreign_host', message);
      }

      const origin = request.headers.get('origin');
      if (origin === null || allowedOrigins.includes(origin) || parseUrl(origin)?.host === host) return;

      const message = `Pages from ${JSON.stringify(origin)} may not use this server. If they should, see allowedOrigins.`;
      throw transportError('foreign_origin', message);
    },

    async identify(request): Promise<IAuthorizedCaller> {
      const caller = await findCaller(request);
      if (!caller) {
        const message = 'The request has no valid credentials. Send the header "Authorization: Bearer TOKEN".';
        throw transportError('unauthenticated', message);
      }

      if (caller.expiresAt === undefined || caller.expiresAt > clock.now()) return caller;
      throw transportError('unauthenticated', "The request's credentials have expired. Send new ones.");
    },

    corsOriginOf: (request) => allowedOrigins.find((origin) => origin === request.headers.get('origin')),
  };
}
