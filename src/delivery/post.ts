/** Sends one POST to an application, with undici's `dispatch`, which takes a third of the CPU time of node:http. */
import { lookup } from 'node:dns';
import { BlockList, isIP, type LookupFunction } from 'node:net';
import { Agent, errors, util } from 'undici';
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
const noAnswer = (): Failure => new Failure('timeout', `No answer in ${DELIVERY_TIMEOUT / SECOND} s`);

export function guarded(resolve: LookupFunction): LookupFunction {
  return (hostname, options, done) => {
    resolve(hostname, options, (error, found, family) => {
      const addresses = error ? [] : typeof found === 'string' ? [found] : found.map(({ address }) => address);
      done(addresses.some(isLinkLocal) ? linkLocal() : error, found, family);
    });
  };
}

/** How an attempt ended: with an answer's `status`, with the `result` of signalling a workflow, or with an `error`. */
export type Sent = Partial<{ status: number; retryAfterMs: number; result: string; error: string }>;

export function isSuccess(status: number | null): boolean {
  return status !== null && status >= 200 && status < 300;
}

const connect = { lookup: guarded(lookup), timeout: DELIVERY_TIMEOUT + SECOND };
const keepsConnections = new Agent({ connect });
const connectsAnew = new Agent({ connect, pipelining: 0 });

/** A server may close an idle connection just as it is used again. A reset does not tell how old its connection was. */
function mayBeStale(error: unknown): boolean {
  if (error instanceof errors.SocketError) return Boolean(error.socket?.bytesRead);
  return /ECONNRESET|EPIPE/.test(toFailure(error).message);
}

function failed(error: unknown): Sent {
  if (error instanceof errors.SocketError) return { error: 'ECONNRESET' };
  return { error: toFailure(error).message.replace(/^\w*Error /, '') };
}

/** Follows no redirect, and discards the answer's body. A failure is returned as the result, and never thrown. */
export function post(url: URL, headers: Record<string, string>, body: string, agent = keepsConnections): Promise<Sent> {
  if (isLinkLocal(url.hostname)) return Promise.resolve(failed(linkLocal()));

  return new Promise((resolve) => {
    let answer: Sent | undefined;
    function end(error?: Error): void {
      clearTimeout(timer);
      const triesAgain = !answer && agent === keepsConnections && mayBeStale(error);
      resolve(triesAgain ? post(url, headers, body, connectsAnew) : (answer ?? failed(error)));
    }
    let abort = end;
    const timer = setTimeout(() => abort(noAnswer()), DELIVERY_TIMEOUT);
    agent.dispatch(
      { method: 'POST', origin: url.origin, path: url.pathname + url.search, headers, body },
      {
        onConnect: (abortRequest) => (abort = abortRequest),
        onHeaders(status, raw) {
          const wait = status >= 300 ? util.parseHeaders(raw)['retry-after'] : undefined;
          if (status >= 200) answer = { status, retryAfterMs: retryAfter(wait?.toString(), Date.now()) };
          return true;
        },
        onData: () => true,
        onComplete: () => end(),
        onError: end,
      },
    );
  });
}

/** The header holds seconds or a date. */
export function retryAfter(header: string | undefined, now: number): number {
  const wait = /^\d+$/.test(header ?? '') ? Number(header) * SECOND : Date.parse(header ?? '') - now;
  return wait > 0 ? wait : 0;
}
