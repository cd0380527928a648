/** The routes for signing in, with a token or through an OpenID provider, and for signing out. */
import { createHmac } from 'node:crypto';
import type Router from '@koa/router';
import type { Context } from 'koa';
import { toProblem } from '../api/problem.js';
import { actor } from '../api/requests.js';
import type { ApiDependencies } from '../api/route.js';
import { createRoleFinder } from '../api/tokens.js';
import type { Settings } from '../config/index.js';
import type { Credential } from './credentials.js';
import { originOf, readForm, seeOther, show } from './http.js';
import { createOpenId, type OpenId } from './openid.js';
import { linkTo, renderPage } from './parts.js';
import type { Sessions } from './session.js';
import { leavingPage, signInPage, type SignInForm } from './sign-in-pages.js';

export type ShowSignIn = (context: Context, status: number, form: SignInForm) => void;

const CANNOT_BEGIN =
  'billhook cannot sign you in, because its database is down or takes no changes. Try again later, or tell an engineer.';
const CANNOT_END =
  'This browser is signed out. billhook could not end the session itself, because its database is down or takes no changes. The session lapses within 12 hours.';
const NOT_PENDING = 'That sign-in took too long, or did not begin in this tab. Sign in again.';

/** Adds the routes, and returns the function that shows the sign-in page. */
export function addSignInRoutes(
  router: Router,
  sessions: Sessions,
  { settings, simulation, log }: Pick<ApiDependencies, 'settings' | 'simulation' | 'log'>,
): ShowSignIn {
  const roleOf = createRoleFinder(settings);
  const openId = createOpenId(settings, log);
  const showSignIn: ShowSignIn = (context, status, form) =>
    show(context, status, renderPage(signInPage(form, openId ? 'provider' : 'token')));

  async function admit(context: Context, credential: Credential, name: string, next = ''): Promise<void> {
    try {
      await sessions.begin(context, credential, name);
      seeOther(context, /^\/console(\/\w*)?(\?|$)/.test(next) ? next : linkTo(''));
    } catch (error) {
      log.error({ error }, 'A console session could not be stored');
      showSignIn(context, 503, { next, name, refusal: CANNOT_BEGIN });
    }
  }

  async function signInWithToken(context: Context): Promise<void> {
    const { token = '', name = '', next } = await readForm(context);
    const role = roleOf(token.trim());
    const refuse = (refusal: string): void => showSignIn(context, 401, { next, name, refusal });
    if (!actor.safeParse(name.trim()).success) refuse('Give your name.');
    else if (!role) refuse("That is none of billhook's tokens.");
    else if (role === 'app') refuse("That is the application's token, which cannot sign in. Use your team's token.");
    else await admit(context, { role, secret: token.trim() }, name.trim(), next);
  }

  function showFailure(context: Context, error: unknown, next: string | undefined): void {
    const { status, message } = toProblem(error);
    showSignIn(context, status, { next, refusal: message });
  }

  async function leaveForProvider(context: Context, provider: OpenId): Promise<void> {
    const { next } = await readForm(context);
    try {
      const { url, attempt } = await provider.begin(originOf(context) + linkTo('callback'));
      sessions.leavePending(context, { ...attempt, next });
      // The console's policy lets a form lead only to this site, and browsers apply that to a redirect too.
      context.set('Refresh', `0; url=${url}`);
      show(context, 200, renderPage(leavingPage(url)));
    } catch (error) {
      showFailure(context, error, next);
    }
  }

  async function returnFromProvider(context: Context, provider: OpenId): Promise<void> {
    const pending = sessions.takePending(context, context.query.state);
    if (!pending) {
      log.warn('A sign-in was refused: the browser has no pending sign-in with that state');
      showSignIn(context, 401, { refusal: NOT_PENDING });
      return;
    }
    const { next } = pending;
    try {
      const { email, groups } = await provider.finish(pending, context.querystring);
      const credential = sessions.credentials.find(({ group }) => groups.includes(group));
      if (credential) await admit(context, credential, email, next);
      else {
        log.warn({ groupsInClaim: groups.length }, 'A sign-in was refused: the person is in neither group');
        const refusal = `${email} is in no group that may use this console. Ask to be added, then sign in again.`;
        showSignIn(context, 403, { next, refusal });
      }
    } catch (error) {
      showFailure(context, error, next);
    }
  }

  router.post('/sign-in', (context) => (openId ? leaveForProvider(context, openId) : signInWithToken(context)));
  if (openId) router.get('/callback', (context) => returnFromProvider(context, openId));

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
      if (context.querystring === linkKey(settings))
        await admit(context, { role: 'admin', secret: adminToken(settings) }, 'Visitor');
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
