/** Sends one POST to an application, with node:http because `fetch` cannot check the address that it connects to. */
import { lookup } from 'node:dns';
import { request as http, type IncomingMessage } from 'node:http';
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

export type PostResult = { status: number; retryAfterMs: number } | { error: string };

/** Follows no redirect and reads no body. A failure is returned as the result, and never thrown. */
export async function post(url: URL, headers: Record<string, string>, body: string): Promise<PostResult> {
  const signal = AbortSignal.timeout(DELIVERY_TIMEOUT);
  try {
    if (isLinkLocal(url.hostname)) throw linkLocal();
    const send = url.protocol === 'https:' ? https : http;
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      send(url, { method: 'POST', headers, signal, lookup: guarded(lookup) }, resolve)
        .on('error', reject)
        .end(body);
    });
    response.resume();
    return { status: response.statusCode ?? 0, retryAfterMs: retryAfter(response.headers['retry-after'], Date.now()) };
  } catch (error) {
    if (signal.aborted) return { error: `No answer in ${DELIVERY_TIMEOUT / SECOND} s` };
    return { error: toFailure(error).message.replace(/^\w*Error /, '') };
  }
}

/** The header holds seconds or a date. */
export function retryAfter(header: string | undefined, now: number): number {
  const wait = /^\d+$/.test(header ?? '') ? Number(header) * SECOND : Date.parse(header ?? '') - now;
  return wait > 0 ? wait : 0;
}
