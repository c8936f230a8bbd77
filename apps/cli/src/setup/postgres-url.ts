const SCHEME = /^postgres(ql)?:\/\//i;
const USER_AND_PASSWORD = /^[^/]+\/\/[^/?:]*:[^/?]+@/;

/** The parameters that say which store is meant. Any other may be a secret. */
const SHOWN_PARAMETERS = ['host', 'port', 'schema'];

/** `URL` cannot be used, as it refuses the socket form `postgres://USER@/DATABASE?host=FOLDER`. */
function parametersOf(url: string): URLSearchParams {
  return new URLSearchParams(/\?.*/s.exec(url)?.[0]);
}

/** Whether a store's place is a database and not a folder. */
export function isPostgresUrl(place: string): boolean {
  return SCHEME.test(place);
}

/** The schema that `?schema=NAME` chooses. */
export function schemaIn(url: string): string | undefined {
  return parametersOf(url).get('schema') ?? undefined;
}

/** The URL with this password, unless it has one of its own. */
export function withPassword(url: string, password: string | undefined): string {
  if (password === undefined || USER_AND_PASSWORD.test(url) || parametersOf(url).get('password')) return url;
  return `${url}${url.includes('?') ? '&' : '?'}password=${encodeURIComponent(password)}`;
}

/** A URL that the store has accepted, without its user, password and options. */
export function withoutSecrets(url: string): string {
  const [address = ''] = url.replace(SCHEME, '').split('?');
  const shown = [...parametersOf(url)].filter(([name]) => SHOWN_PARAMETERS.includes(name));
  const query = shown.length > 0 ? `?${new URLSearchParams(shown)}` : '';

  return `postgres://${address.slice(address.lastIndexOf('@') + 1)}${query}`;
}
