/** The support console, at /console on the API's port. It reads and acts only through the API's routes. */
import { readFile } from 'node:fs/promises';
import Router from '@koa/router';
import type { Context, Middleware } from 'koa';
import getRawBody from 'raw-body';
import { checkTemporal, TEMPORAL_IS_DOWN } from '../api/attention.js';
import { Problem, toProblem } from '../api/problem.js';
import { actor } from '../api/requests.js';
import type { ApiDependencies, Route } from '../api/route.js';
import { createRoleFinder } from '../api/tokens.js';
import { billingTime, SECOND } from '../../billing/time.js';
import { byDeadline } from '../../runtime/deadline.js';
import { accountPage } from './account.js';
import { accountActions, failureActions } from './actions.js';
import { failuresPage } from './failures.js';
import { homePage } from './home.js';
import { errorPage, signInPage } from './notices.js';
import { linkTo, renderPage, type Page } from './parts.js';
import { Sessions, type Session } from './session.js';
import { createLocalClient, paramsOf, type Visit } from './visit.js';

type Options = Pick<ApiDependencies, 'sealer' | 'settings' | 'simulation' | 'log'>;

const HEADERS = {
  'Content-Security-Policy':
    "default-src 'none'; style-src 'self'; img-src data:; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
  'Referrer-Policy': 'same-origin',
  'X-Content-Type-Options': 'nosniff',
  'Cache-Control': 'no-store',
};

export function createConsole({ sealer, settings, simulation, log }: Options, routes: Route[]): Middleware {
  const sessions = new Sessions(sealer, settings);
  const roleOf = createRoleFinder(settings);
  const router = new Router({ prefix: '/console' });
  const visitOf = (session: Session, fields: Visit['fields']): Visit => ({
    ...{ session, fields, api: createLocalClient(routes, session.role) },
    now: billingTime(Date.now(), simulation?.clock),
  });

  function problemOf(error: unknown): Problem {
    if (!(error instanceof Problem)) log.error({ error }, 'A console request failed');
    return toProblem(error);
  }

  function page(path: string, make: (visit: Visit) => Promise<Page | string>): void {
    router.get(path, async (context) => {
      const session = sessions.read(context);
      if (!session) {
        show(context, 401, renderPage(signInPage(context.url)));
        return;
      }
      const outcome = sessions.takeOutcome(context);
      const made = await make({
        ...visitOf(session, Object.fromEntries(new URLSearchParams(context.querystring))),
        outcome,
      }).catch(problemOf);
      if (typeof made === 'string') seeOther(context, made);
      else if (made instanceof Problem) show(context, made.status, renderPage(errorPage(made), session, outcome));
      else show(context, 200, renderPage(made, session, outcome));
    });
  }

  /** `act` returns a sentence about the result, which the page at `back` then shows. */
  function form(
    path: string,
    back: (fields: Visit['fields']) => string,
    act: (visit: Visit, context: Context) => Promise<string | undefined>,
  ): void {
    router.post(`/${path}`, async (context) => {
      const [fields, session] = [await readForm(context), sessions.read(context)];
      if (session?.formToken !== (fields.formToken ?? '')) {
        const text = 'Nothing was done, because you were signed out, or signed in again since that page was opened.';
        if (session) throw new Problem(403, 'forbidden', text);
        show(context, 401, renderPage(signInPage(back(fields)), undefined, { ok: false, text }));
        return;
      }
      const outcome = await act(visitOf(session, fields), context).then(
        (text) => text && { ok: true, text },
        (error: unknown) => {
          const [{ message, status }, { reason, days, plan, once }] = [problemOf(error), fields];
          return { ok: false, text: message, reason, days, plan, ...(status === 503 && { once }) };
        },
      );
      if (outcome) sessions.leaveOutcome(context, outcome);
      seeOther(context, back(fields));
    });
  }

  // The support role sees the same Temporal problems as an admin. The deadline lets the page load while Temporal is
  // down.
  const admin = createLocalClient(routes, 'admin');
  const ofTemporal = ({ session, api }: Visit): Promise<string[]> =>
    byDeadline(
      Date.now() + 2 * SECOND,
      checkTemporal(session.role === 'support' ? admin : api),
      () => new Error('Too late'),
    ).catch(() => [TEMPORAL_IS_DOWN]);
  page('/', (visit) => homePage(visit, () => ofTemporal(visit)));
  page('/account', accountPage);
  page('/failures', failuresPage);
  for (const [name, act] of Object.entries(accountActions))
    form(name, (fields) => linkTo('account', paramsOf({ fields })), act);
  for (const [name, act] of Object.entries(failureActions)) form(name, () => linkTo('failures'), act);
  form(
    'sign-out',
    () => linkTo(''),
    (_, context) => {
      sessions.write(context, null);
      return Promise.resolve(undefined);
    },
  );

  router.post('/sign-in', async (context) => {
    const { token = '', name = '', next = '' } = await readForm(context);
    const text = !actor.safeParse(name.trim()).success
      ? 'Give your name.'
      : !roleOf(token.trim()) && "That is none of billhook's tokens.";
    if (text) {
      show(context, 401, renderPage(signInPage(next, name), undefined, { ok: false, text }));
      return;
    }
    sessions.write(context, sessions.issue(token.trim(), name.trim()));
    seeOther(context, /^\/console(\/\w*)?(\?|$)/.test(next) ? next : linkTo(''));
  });
  if (simulation) {
    router.get('/enter', (context) => {
      if (sessions.open(context.querystring)) sessions.write(context, context.querystring);
      seeOther(context, linkTo(''));
    });
  }
  router.get('/style.css', async (context) => {
    context.type = 'css';
    context.body = await readFile(new URL('style.css', import.meta.url));
  });

  const dispatch = router.routes() as Middleware;
  return async (context, next) => {
    if (!/^\/console(\/|$)/i.test(context.path)) {
      await next();
      return;
    }
    context.set(HEADERS);
    try {
      await dispatch(context, () => Promise.reject(new Problem(404, 'not_found', 'There is no such page.')));
    } catch (error) {
      const problem = problemOf(error);
      show(context, problem.status, renderPage(errorPage(problem), sessions.read(context)));
    }
  };
}

/** A link that signs its visitor in as an admin. Only a simulation offers this, since it holds no real data. */
export function signedInLink(apiUrl: string, { sealer, settings }: Pick<Options, 'sealer' | 'settings'>): string {
  return `${apiUrl}/console/enter?${new Sessions(sealer, settings).issue(settings.BILLHOOK_API_TOKEN?.[0] ?? '', 'Visitor')}`;
}

/** Refuses a form that came from another site. This also guards the sign-in, which has no form token yet. */
async function readForm(context: Context): Promise<Visit['fields']> {
  const [site, origin] = [context.get('sec-fetch-site'), context.get('origin')];
  // Over plain HTTP, a browser sends only Origin.
  if (site ? site !== 'same-origin' : origin && URL.parse(origin)?.host !== context.host)
    throw new Problem(403, 'forbidden', 'That form was sent from another site.');
  const text = await getRawBody(context.req, { limit: '32kb', encoding: 'utf8' }).catch(() => {
    throw new Problem(413, 'too_large', 'The form must arrive whole, and be at most 32 kB.');
  });
  return Object.fromEntries(new URLSearchParams(text));
}

function show(context: Context, status: number, html: string): void {
  Object.assign(context, { status, type: 'html', body: html });
}

function seeOther(context: Context, path: string): void {
  context.status = 303;
  context.redirect(path);
}
