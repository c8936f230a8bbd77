import type { ReactNode } from 'react';
import { Placeholder } from '../ui/placeholder.js';
import { token } from './token.js';

/** Asks for the token, when there is none or the server refused it. */
export function SignInForm({ wasRefused, onSubmit }: { wasRefused?: boolean; onSubmit?(): void }): ReactNode {
  function signIn(form: FormData): void {
    token.set(String(form.get('token')).trim());
    onSubmit?.();
  }

  return (
    <main className="page">
      <Placeholder title="Sign in to Holdfast" hasLogo>
        {wasRefused && (
          <p role="alert" className="danger">
            The server refused this token. It may have made a new one when it last started.
          </p>
        )}
        <p>
          Open the link that <code>holdfast serve</code> printed, or paste its token.
        </p>
        <form className="row" action={signIn}>
          <input className="field" name="token" type="password" aria-label="Token" placeholder="Token" required />
          <button type="submit" className="button primary">
            Sign in
          </button>
        </form>
      </Placeholder>
    </main>
  );
}
