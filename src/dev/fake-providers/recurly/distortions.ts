/** For each assumption that `billhook doctor --site` can check, a way for the simulated Recurly to break it. */
import { DAY, SECOND, toSecond } from '../../../billing/time.js';
import type { Checkable } from '../../../providers/recurly/site-check/assumptions.js';
import { ApiError } from './api-error.js';

type Fields = Record<string, unknown>;

/** Given an object in a response or in a webhook's body, returns the fields to replace. A webhook has no `path`. */
export type Distortion = (object: Fields, path: string) => Fields | false;

const each =
  (kind: string, change: (object: Fields) => Fields): Distortion =>
  (object) =>
    object.object === kind && change(object);

const inList =
  (at: RegExp, change: (rows: Fields[]) => Fields[]): Distortion =>
  ({ object, data }, path) =>
    object === 'list' && at.test(path) && { data: change(data as Fields[]) };

const shifted = (time: unknown, ms: number): string => toSecond(Date.parse(String(time)) + ms);

export const distortions: Record<Checkable, Distortion> = {
  objectId: ({ event_type: event, id }) => event !== undefined && { id: `0${String(id).slice(1)}` },
  siteId: ({ event_type: event }) => event !== undefined && { site_id: 'subdomain' },
  embeddedPayments: ({ object }, path) => object === 'transaction' && path === '/invoices' && { account: null },
  liveFlag: each('account', (account) => ({ has_live_subscription: account.has_active_subscription })),
  updatedAt: each('subscription', (subscription) => ({ updated_at: subscription.created_at })),
  failedByDunning: each('invoice', () => ({ final_dunning_event: false })),
  parentInvoices: inList(/^\/subscriptions\/.+\/invoices/, () => []),
  appliedCredit: each('credit_payment', ({ action }) => (action === 'payment' ? { voided_at: toSecond(0) } : {})),
  lineStart: each('line_item', (line) => ({ start_date: shifted(line.start_date, -DAY) })),
  lineEnd: each('line_item', (line) => (line.proration_rate ? { end_date: shifted(line.end_date, -SECOND) } : {})),
  expirationReason: each('subscription', ({ state }) => (state === 'expired' ? { expiration_reason: 'ended' } : {})),
  appFailedRenewal: each('external_subscription', ({ state }) => (state === 'past_due' ? { state: 'active' } : {})),
  appCancellation: each('external_subscription', ({ state }) => (state === 'expired' ? { state: 'canceled' } : {})),
  noAppManagement(_, path) {
    if (path.includes('/external_')) throw new ApiError(500, 'This site does not have App Management.');
    return false;
  },
  appUuid: each('external_subscription', () => ({ uuid: null })),
  connectionType: each('external_product_reference', () => ({ external_connection_type: 'ios' })),
  lastPurchased: each('external_subscription', (purchase) => ({ last_purchased: purchase.activated_at })),
  appUpdatedAt: each('external_subscription', (purchase) => ({ updated_at: purchase.created_at })),
  appListOrder: inList(/^\/external_subscriptions/, (rows) => rows.toReversed()),
  endedAreListed: inList(/^\/accounts\/.+\/external_/, (rows) => rows.filter(({ state }) => state !== 'expired')),
};

/** The body as JSON, with the distortion applied to each object in it. */
export function toJson(body: unknown, distortion: Distortion | undefined, path = ''): string {
  if (!distortion) return JSON.stringify(body);
  return JSON.stringify(body, (_, value: unknown) =>
    typeof value === 'object' && value !== null && !Array.isArray(value)
      ? { ...value, ...distortion(value as Fields, path) }
      : value,
  );
}
