/** Sends one POST to an application, with node:http because `fetch` cannot check the address that it connects to. */
import { lookup } from 'node:dns';
import { request as http } from 'node:http';
import { request as https } from 'node:https';
import { BlockList, isIP, type LookupFunction } from 'node:net';
import { Failure, toFailure } from '../runtime/failure.js';
import { SECOND } from '../billing/time.js';

const DELIVERY_TIMEOUT = 15 * SECOND;

// Private networks are allowed, because applications run there. Clouds serve credentials at the addresses below.
const refused = new BlockList();
refused.addSubnet('169.254.0.0', 16);
refused.addSubnet('fe80::', 10, 'ipv6');
refused.addAddress('fd00:ec2::254', 'ipv6');
refused.addAddress('100.100.100.200');

/** Takes an address, or a URL's hostname. A name passes here, and is checked again as it resolves. */
export function isLinkLocal(host: string): boolean {
  const address = host.replace(/^\[|\]$|%.*$/g, '');
  const family = isIP(address);
  return family !== 0 && refused.check(address, family === 6 ? 'ipv6' : 'ipv4');
}

const linkLocal = (): Failure => new Failure('link_local', 'Its address is link-local');

export function guarded(resolve: LookupFunction): LookupFunction {
  return (hostname, options, done) => {
    resolve(hostname, options, (error, found, family) => {
      const addresses = error ? [] : typeof found === 'string' ? [found] : found.map(({ address }) => address);
      done(addresses.some(isLinkLocal) ? linkLocal() : error, found, family);
    });
  };
}

/** How an attempt ended: with an answer's `status`, with the `result` of signalling a workflow, or with an `error`. */
export type Sent = Partial<{ ok: boolean; status: number; retryAfterMs: number; result: string; error: string }>;

/** Follows no redirect, and discards the answer's body. A failure is returned as the result, and never thrown. */
export function post(url: URL, headers: Record<string, string>, body: string, agent?: false): Promise<Sent> {
  const failed = (error: unknown): Sent => ({ error: toFailure(error).message.replace(/^\w*Error /, '') });
  if (isLinkLocal(url.hostname)) return Promise.resolve(failed(linkLocal()));

  return new Promise((resolve) => {
    let sent: Sent | Promise<Sent> | undefined;
    const send = url.protocol === 'https:' ? https : http;
    // Node's default agent keeps connections open between requests.
    const request = send(url, { method: 'POST', headers, agent, lookup: guarded(lookup) }, (response) => {
      const status = response.statusCode ?? 0;
      const retryAfterMs = retryAfter(response.headers['retry-after'], Date.now());
      sent = { ok: status >= 200 && status < 300, status, retryAfterMs };
      response.resume();
    });
    const timer = setTimeout(() => {
      sent ??= { error: `No answer in ${DELIVERY_TIMEOUT / SECOND} s` };
      request.destroy();
    }, DELIVERY_TIMEOUT);
    request
      .on('error', (error: NodeJS.ErrnoException) => {
        // A server may close an idle connection just as it is used again, so a new connection gets one more try.
        const wasStale = request.reusedSocket && ['ECONNRESET', 'EPIPE'].includes(error.code ?? '');
        sent ??= wasStale ? post(url, headers, body, false) : failed(error);
      })
      // Only now is the connection free for the next request.
      .on('close', () => {
        clearTimeout(timer);
        resolve(sent ?? { error: 'The connection was closed' });
      })
      .end(body);
  });
}

/** The header holds seconds or a date. */
export function retryAfter(header: string | undefined, now: number): number {
  const wait = /^\d+$/.test(header ?? '') ? Number(header) * SECOND : Date.parse(header ?? '') - now;
  return wait > 0 ? wait : 0;
}
