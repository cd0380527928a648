/** One POST to an application. It uses node:http because `fetch` cannot check the address that it connects to. */
import { lookup } from 'node:dns';
import { request as http } from 'node:http';
import { request as https } from 'node:https';
import { BlockList, isIP, type LookupFunction } from 'node:net';
import { Failure, toFailure } from './failure.js';
import { SECOND } from './rules/time.js';

export const DELIVERY_TIMEOUT = 15 * SECOND;

// Private networks are where applications live. These are where clouds keep their credentials.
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

export type Answer = { status: number; retryAfterMs: number } | { error: string };

/** Follows no redirect and reads no body. */
export function post(url: URL, headers: Record<string, string>, body: string): Promise<Answer> {
  if (isLinkLocal(url.hostname)) return Promise.resolve({ error: linkLocal().message });
  const signal = AbortSignal.timeout(DELIVERY_TIMEOUT);
  return new Promise((resolve) => {
    (url.protocol === 'https:' ? https : http)(url, { method: 'POST', headers, signal, lookup: guarded(lookup) })
      .on('response', (response) => {
        resolve({
          status: response.statusCode ?? 0,
          retryAfterMs: retryAfter(response.headers['retry-after'], Date.now()),
        });
        response.resume();
      })
      .on('error', (error) => {
        resolve({
          error: signal.aborted
            ? `No answer in ${DELIVERY_TIMEOUT / SECOND} s`
            : toFailure(error).message.replace(/^\w*Error /, ''),
        });
      })
      .end(body);
  });
}

/** The header holds seconds or a date. */
export function retryAfter(header: string | undefined, now: number): number {
  const wait = /^\d+$/.test(header ?? '') ? Number(header) * SECOND : Date.parse(header ?? '') - now;
  return wait > 0 ? wait : 0;
}
