/** The pages that show no billing: signing in, and an error. */
import { STATUS_CODES } from 'node:http';
import type { Problem } from '../api/problem.js';
import { MAX_ACTOR_LENGTH } from '../api/requests.js';
import { Message, Notice, type Page } from './parts.js';

export function signInPage(next: string, name = ''): Page {
  const content = (
    <form class="card sign-in" method="post" action="/console/sign-in">
      <h1>Sign in</h1>
      <input type="hidden" name="next" value={next} />
      <label>
        Your name, for the timeline
        <input name="name" value={name} required maxLength={MAX_ACTOR_LENGTH} autocomplete="username" autofocus />
      </label>
      <label>
        Token
        <input name="token" type="password" required autocomplete="current-password" />
      </label>
      <button class="primary">Sign in</button>
    </form>
  );
  return { title: 'Sign in', content };
}

export function errorPage({ status, message }: Problem): Page {
  const title = STATUS_CODES[status] ?? 'Error';
  return {
    title,
    content: (
      <>
        <h1>{title}</h1>
        <Notice kind="bad">
          <Message text={message} />
        </Notice>
      </>
    ),
  };
}
