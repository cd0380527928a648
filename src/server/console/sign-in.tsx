/** The page and the routes for signing in and out. */
import { createHmac } from 'node:crypto';
import type Router from '@koa/router';
import type { Context } from 'koa';
import { actor, MAX_ACTOR_LENGTH } from '../api/requests.js';
import type { ApiDependencies } from '../api/route.js';
import { createRoleFinder } from '../api/tokens.js';
import type { Settings } from '../config/index.js';
import { readForm, seeOther, show } from './http.js';
import { linkTo, Notice, renderPage, type Page } from './parts.js';
import type { Sessions } from './session.js';

interface SignInForm {
  /** The page to open after signing in. */
  next?: string;
  name?: string;
  /** Why the last attempt or action failed. */
  refusal?: string;
}

export type ShowSignIn = (context: Context, status: number, form: SignInForm) => void;

const CANNOT_BEGIN =
  'billhook cannot sign you in, because its database is down or takes no changes. Try again later, or tell an engineer.';
const CANNOT_END =
  'This browser is signed out. billhook could not end the session itself, because its database is down or takes no changes. The session lapses within 12 hours.';

/** Adds the routes, and returns the function that shows the sign-in page. */
export function addSignInRoutes(
  router: Router,
  sessions: Sessions,
  { settings, simulation, log }: Pick<ApiDependencies, 'settings' | 'simulation' | 'log'>,
): ShowSignIn {
  const roleOf = createRoleFinder(settings);
  const showSignIn: ShowSignIn = (context, status, form) => show(context, status, renderPage(signInPage(form)));

  async function admit(context: Context, credential: string, name: string, next = ''): Promise<void> {
    try {
      await sessions.begin(context, credential, name);
      seeOther(context, /^\/console(\/\w*)?(\?|$)/.test(next) ? next : linkTo(''));
    } catch (error) {
      log.error({ error }, 'A console session could not be stored');
      showSignIn(context, 503, { next, name, refusal: CANNOT_BEGIN });
    }
  }

  router.post('/sign-in', async (context) => {
    const { token = '', name = '', next } = await readForm(context);
    const refusal = !actor.safeParse(name.trim()).success
      ? 'Give your name.'
      : !roleOf(token.trim()) && "That is none of billhook's tokens.";
    if (refusal) showSignIn(context, 401, { next, name, refusal });
    else await admit(context, token.trim(), name.trim(), next);
  });

  // The form token is not checked, because a tab that was opened before the latest sign-in has an older one.
  router.post('/sign-out', async (context) => {
    await readForm(context);
    try {
      await sessions.end(context);
      seeOther(context, linkTo(''));
    } catch (error) {
      log.error({ error }, 'A console session could not be ended');
      showSignIn(context, 503, { refusal: CANNOT_END });
    }
  });

  if (simulation) {
    router.get('/enter', async (context) => {
      if (context.querystring === linkKey(settings)) await admit(context, adminToken(settings), 'Visitor');
      else seeOther(context, linkTo(''));
    });
  }
  return showSignIn;
}

/** A link that begins an admin's session at each visit. Only a simulation offers this, since it holds no real data. */
export function signedInLink(apiUrl: string, settings: Settings): string {
  return `${apiUrl}/console/enter?${linkKey(settings)}`;
}

const adminToken = (settings: Settings): string => settings.BILLHOOK_API_TOKEN?.[0] ?? '';

/** The link is logged, and the token may also be a real service's, so the link holds only a digest of the token. */
const linkKey = (settings: Settings): string =>
  createHmac('sha256', adminToken(settings)).update('signed-in link').digest('base64url');

function signInPage({ next = '', name = '', refusal }: SignInForm): Page {
  const content = (
    <form class="card sign-in" method="post" action="/console/sign-in">
      <h1>Sign in</h1>
      {refusal && <Notice kind="bad">{refusal}</Notice>}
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
