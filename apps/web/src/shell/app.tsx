import './shell.css';
import { isHoldfastError, messageOf } from '@holdfast/interface/session';
import { type ReactNode, useState } from 'react';
import { Boundary } from '../ui/boundary.js';
import { Placeholder } from '../ui/placeholder.js';
import { useStoredText } from '../ui/stored-text.js';
import { HostContext } from './contexts.js';
import { Layout } from './layout.js';
import { SignInForm } from './sign-in-form.js';
import { useAppliedTheme } from './theme.js';
import { token } from './token.js';
import { useSignIn } from './use-sign-in.js';

function Failure({ title, error, retry }: { title: string; error: unknown; retry(): void }): ReactNode {
  return (
    <main className="page">
      <Placeholder title={title}>
        <p>{messageOf(error)}</p>
        <button type="button" className="button primary" onClick={retry}>
          Try again
        </button>
      </Placeholder>
    </main>
  );
}

function Connection({ secret, retry }: { secret: string; retry(): void }): ReactNode {
  const signIn = useSignIn(secret);

  if (signIn.status === 'connecting') {
    return (
      <main className="page">
        <Placeholder title="Connecting…" />
      </main>
    );
  }

  if (signIn.status === 'failed') {
    if (isHoldfastError(signIn.error, 'unauthenticated', 'forbidden'))
      return <SignInForm wasRefused onSubmit={retry} />;
    return <Failure title="Is the server running?" error={signIn.error} retry={retry} />;
  }

  return (
    <HostContext value={signIn.host}>
      <Layout />
    </HostContext>
  );
}

/** The whole client. */
export function App(): ReactNode {
  const secret = useStoredText(token);
  const [attempt, setAttempt] = useState(0);
  useAppliedTheme();

  if (!secret) return <SignInForm />;

  return (
    <Boundary
      key={`${attempt}:${secret}`}
      fallback={(error) => <Failure title="This page broke" error={error} retry={() => location.reload()} />}
    >
      <Connection secret={secret} retry={() => setAttempt(attempt + 1)} />
    </Boundary>
  );
}
