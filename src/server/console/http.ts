/** Reads the console's forms, and writes its pages, redirects and cookies. */
import type { Context } from 'koa';
import getRawBody from 'raw-body';
import { Problem } from '../api/problem.js';

/** Refuses a form that came from another site. This also guards signing in and out, which need no form token. */
export async function readForm(context: Context): Promise<Partial<Record<string, string>>> {
  const [site, origin] = [context.get('sec-fetch-site'), context.get('origin')];
  // Over plain HTTP, a browser sends only Origin.
  if (site ? site !== 'same-origin' : origin && URL.parse(origin)?.host !== context.host)
    throw new Problem(403, 'forbidden', 'That form was sent from another site.');
  const text = await getRawBody(context.req, { limit: '32kb', encoding: 'utf8' }).catch(() => {
    throw new Problem(413, 'too_large', 'The form must arrive whole, and be at most 32 kB.');
  });
  return Object.fromEntries(new URLSearchParams(text));
}

export function show(context: Context, status: number, html: string): void {
  Object.assign(context, { status, type: 'html', body: html });
}

export function seeOther(context: Context, path: string): void {
  context.status = 303;
  context.redirect(path);
}

/** Behind a TLS proxy the connection is plain HTTP, so the headers must tell whether the page came over HTTPS. */
function isTls(context: Context): boolean {
  return context.get('x-forwarded-proto').startsWith('https') || context.get('origin').startsWith('https:');
}

/** The address at which the browser reached the form that it has sent. A proxy may have replaced the Host header. */
export function originOf(context: Context): string {
  const [forwarded] = context.get('x-forwarded-host').split(',').filter(Boolean);
  // Origin is "null" where a proxy has set a stricter referrer policy.
  const origin = URL.parse(context.get('origin'))?.origin;
  return origin ?? `${isTls(context) ? 'https' : 'http'}://${forwarded ?? context.host}`;
}

/** `null` removes the cookie. */
export function setCookie(context: Context, name: string, value: string | null): void {
  context.cookies.secure ||= isTls(context);
  context.cookies.set(name, value, { path: '/console', httpOnly: true, sameSite: 'lax' });
}
