/** The support console, at /console on the API's port. It reads and acts only through the API's routes. */
import { readFile } from 'node:fs/promises';
import Router from '@koa/router';
import type { Middleware } from 'koa';
import { checkTemporal, TEMPORAL_IS_DOWN } from '../api/attention.js';
import { Problem, toProblem } from '../api/problem.js';
import type { ApiDependencies, Route, SessionStore } from '../api/route.js';
import { billingTime, SECOND } from '../../billing/time.js';
import { byDeadline } from '../../runtime/deadline.js';
import { accountPage } from './account.js';
import { accountActions, failureActions } from './actions.js';
import { credentialsOf } from './credentials.js';
import { failuresPage } from './failures.js';
import { homePage } from './home.js';
import { readForm, seeOther, show } from './http.js';
import { errorPage } from './error-page.js';
import { linkTo, renderPage, type Page } from './parts.js';
import { explainProblem } from './problems.js';
import { Sessions, type Session } from './session.js';
import { addSignInRoutes } from './sign-in.js';
import { createLocalClient, paramsOf, type Result, type Visit } from './visit.js';

type Options = Pick<ApiDependencies, 'sealer' | 'settings' | 'simulation' | 'log'> & { sessionStore: SessionStore };

const HEADERS = {
  'Content-Security-Policy':
    "default-src 'none'; style-src 'self'; img-src data:; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
  'Referrer-Policy': 'same-origin',
  'X-Content-Type-Options': 'nosniff',
  'Cache-Control': 'no-store',
};

export function createConsole(options: Options, routes: Route[]): Middleware {
  const { sessionStore, sealer, settings, simulation, log } = options;
  const sessions = new Sessions(sessionStore, sealer, credentialsOf(settings));
  const router = new Router({ prefix: '/console' });
  const showSignIn = addSignInRoutes(router, sessions, options);
  const visitOf = (session: Session, fields: Visit['fields']): Visit => ({
    ...{ session, fields, api: createLocalClient(routes, session.role) },
    now: billingTime(Date.now(), simulation?.clock),
  });

  function problemOf(error: unknown, session?: Session): Problem {
    if (!(error instanceof Problem)) log.error({ error }, 'A console request failed');
    const problem = toProblem(error);
    return new Problem(problem.status, problem.code, explainProblem(problem, session?.role));
  }

  function page(path: string, make: (visit: Visit) => Promise<Page | string>): void {
    router.get(path, async (context) => {
      const session = await sessions.read(context);
      if (!session) {
        showSignIn(context, 401, { next: context.url });
        return;
      }
      const outcome = sessions.takeOutcome(context);
      const made = await make({
        ...visitOf(session, Object.fromEntries(new URLSearchParams(context.querystring))),
        outcome,
      }).catch((error: unknown) => problemOf(error, session));
      if (typeof made === 'string') seeOther(context, made);
      else if (made instanceof Problem) show(context, made.status, renderPage(errorPage(made), session, outcome));
      else show(context, 200, renderPage(made, session, outcome));
    });
  }

  /** `act` returns a sentence about the result, which the page at `back` then shows. */
  function form(path: string, back: (fields: Visit['fields']) => string, act: (visit: Visit) => Promise<Result>): void {
    router.post(`/${path}`, async (context) => {
      const [fields, session] = [await readForm(context), await sessions.read(context)];
      if (session?.formToken !== (fields.formToken ?? '')) {
        const text = 'Nothing was done, because you were signed out, or signed in again since that page was opened.';
        if (session) throw new Problem(403, 'forbidden', text);
        showSignIn(context, 401, { next: back(fields), refusal: text });
        return;
      }
      const outcome = await act(visitOf(session, fields)).then(
        (result) => ({ ok: true, ...result }),
        (error: unknown) => {
          const [{ message, status }, { reason, days, plan, feature, limit, once }] = [
            problemOf(error, session),
            fields,
          ];
          const doubt = status === 503 && path !== 'refresh' ? 'It is not certain that this was done. ' : '';
          const typed = { form: path, reason, days, plan, feature, limit };
          return { ok: false, text: doubt + message, ...typed, ...(status === 503 && { once }) };
        },
      );
      sessions.leaveOutcome(context, outcome);
      seeOther(context, back(fields));
    });
  }

  // The support role is warned of Temporal's problems too. The deadline lets the page load while Temporal is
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
      const session = await sessions.read(context).catch(() => undefined);
      show(context, problem.status, renderPage(errorPage(problem), session));
    }
  };
}
