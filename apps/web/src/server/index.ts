import { readdirSync, readFileSync, statSync } from 'node:fs';
import { extname, join, sep } from 'node:path';
import type { TAddRoutes } from '@holdfast/transport-http';

const MEDIA_TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.svg': 'image/svg+xml',
};

/** The page runs only its own code, reaches only its own server, and cannot be framed. */
const POLICY = [
  "default-src 'self'",
  "img-src 'self' data:",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');

function headersFor(file: string): Record<string, string> {
  return {
    'Content-Type': MEDIA_TYPES[extname(file)] ?? 'text/plain; charset=utf-8',
    // An asset's name holds a hash of its content.
    'Cache-Control': file.startsWith('assets') ? 'max-age=31536000, immutable' : 'no-cache',
    'Content-Security-Policy': POLICY,
    'Referrer-Policy': 'no-referrer',
    'X-Content-Type-Options': 'nosniff',
  };
}

/** Serves the built client in `folder` at `/`. Each file is a route of its own, so no request names a path on disk. */
export function webClientRoutes(folder: string): TAddRoutes {
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' });
  const files = names.filter((name) => statSync(join(folder, name)).isFile());

  return (routes) => {
    for (const file of files) {
      const body = readFileSync(join(folder, file));
      const path = file === 'index.html' ? '/' : `/${file.replaceAll(sep, '/')}`;

      routes.get(path, () => new Response(body, { headers: headersFor(file) }));
    }
  };
}

/** The link that signs a browser in. */
export function signInUrl(serverUrl: string, token: string): string {
  return `${serverUrl}/#${new URLSearchParams({ token })}`;
}
