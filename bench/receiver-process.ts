/**
 * The application that receives events. Each path is an inbox: a POST delivers an event to it, a PUT sets it up, and a
 * GET reports on it. The receiver verifies each signature and does little else, so that the sender sets the pace.
 */
import { createServer, type IncomingHttpHeaders, type ServerResponse } from 'node:http';
import { clock } from './load.js';
import { serveOnLoopback } from './script.js';
import { sign } from './signing.js';

export interface InboxSettings {
  secret?: string;
  /** The inbox leaves requests unanswered, and keeps none of their events. */
  hangs?: boolean;
}

export interface InboxReport {
  requests: number;
  badSignatures: number;
  /** Distinct events, and the distinct accounts that they are about. */
  events: number;
  accounts: number;
  /** When the latest new event arrived, by `clock`. With `?account=`, when that account's first event did. */
  arrivedAt?: number;
  /** Only with `?ids`. */
  ids?: string[];
}

interface Inbox extends InboxSettings {
  requests: number;
  badSignatures: number;
  ids: Set<string>;
  firstArrivals: Map<string, number>;
  latestArrival?: number;
  unanswered: (() => void)[];
}

const TOLERANCE_SECONDS = 300;

const inboxes = new Map<string, Inbox>();

function inboxAt(path: string): Inbox {
  let inbox = inboxes.get(path);
  if (!inbox) {
    inbox = { requests: 0, badSignatures: 0, ids: new Set(), firstArrivals: new Map(), unanswered: [] };
    inboxes.set(path, inbox);
  }
  return inbox;
}

function receive(inbox: Inbox, headers: IncomingHttpHeaders, body: string, response: ServerResponse): void {
  const [id, timestamp] = [String(headers['webhook-id']), String(headers['webhook-timestamp'])];
  const signatures = String(headers['webhook-signature']).split(' ');
  const isFresh = Math.abs(Date.now() / 1000 - Number(timestamp)) <= TOLERANCE_SECONDS;
  inbox.requests++;
  if (!isFresh || !signatures.includes(sign(inbox.secret ?? '', id, timestamp, body))) {
    inbox.badSignatures++;
    response.writeHead(401).end();
    return;
  }

  function accept(): void {
    // The sender has given up on a request that hung.
    if (response.destroyed) return;
    const { account } = (JSON.parse(body) as { data: { account?: string | null } }).data;
    const now = clock();
    if (!inbox.ids.has(id)) inbox.latestArrival = now;
    inbox.ids.add(id);
    if (account && !inbox.firstArrivals.has(account)) inbox.firstArrivals.set(account, now);
    response.writeHead(204).end();
  }
  if (inbox.hangs) inbox.unanswered.push(accept);
  else accept();
}

function report(inbox: Inbox, query: URLSearchParams): InboxReport {
  const { requests, badSignatures, ids, firstArrivals, latestArrival } = inbox;
  const account = query.get('account');
  return {
    requests,
    badSignatures,
    events: ids.size,
    accounts: firstArrivals.size,
    arrivedAt: account ? firstArrivals.get(account) : latestArrival,
    ids: query.has('ids') ? [...ids] : undefined,
  };
}

const server = createServer((request, response) => {
  let body = '';
  request.setEncoding('utf8').on('data', (text: string) => (body += text));
  request.on('end', () => {
    const [path = '', query] = String(request.url).split('?');
    const inbox = inboxAt(path);
    if (request.method === 'POST') {
      receive(inbox, request.headers, body, response);
      return;
    }
    if (request.method === 'PUT') Object.assign(inbox, JSON.parse(body) as InboxSettings);
    if (!inbox.hangs) for (const answer of inbox.unanswered.splice(0)) answer();
    response.end(JSON.stringify(report(inbox, new URLSearchParams(query))));
  });
});
await serveOnLoopback(server);
