import { MAX_ACTOR_LENGTH } from '../api/requests.js';
import { Notice, type Page } from './parts.js';

export interface SignInForm {
  /** The page to open after signing in. */
  next?: string;
  name?: string;
  /** Why the last attempt or action failed. */
  refusal?: string;
}

export function signInPage({ next = '', name = '', refusal }: SignInForm, through: 'token' | 'provider'): Page {
  const content = (
    <form class="card sign-in" method="post" action="/console/sign-in">
      <h1>Sign in</h1>
      {refusal && <Notice kind="bad">{refusal}</Notice>}
      <input type="hidden" name="next" value={next} />
      {through === 'token' ? (
        <>
          <label>
            Your name, for the timeline
            <input name="name" value={name} required maxLength={MAX_ACTOR_LENGTH} autocomplete="username" autofocus />
          </label>
          <label>
            Token
            <input name="token" type="password" required autocomplete="current-password" />
          </label>
        </>
      ) : (
        <p>Use your company account. Your email address goes on the timeline with each change that you make.</p>
      )}
      <button class="primary" autofocus={through === 'provider'}>
        Sign in
      </button>
    </form>
  );
  return { title: 'Sign in', content };
}

/** A browser shows this page only for a moment, unless it is set not to follow a `Refresh` header. */
export function leavingPage(url: string): Page {
  const content = (
    <p class="card sign-in">
      <a href={url}>Continue to your company's sign-in service</a>
    </p>
  );
  return { title: 'Sign in', content };
}
