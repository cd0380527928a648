/** The records of a simulated site. Every time is in epoch seconds, the resolution of Recurly's API. */
export interface Stamped {
  /** The short id. */
  id: string;
  createdAt: number;
  updatedAt: number;
  /** Orders the records created within one second. */
  serial: number;
  /** Orders the records updated within one second. */
  revision: number;
}

export type PaymentMethod = 'credit_card' | 'boleto' | 'upi_autopay' | 'sepadirectdebit';

export interface Account extends Stamped {
  code: string;
  closedAt: number | null;
  /** The account that is billed in this one's place. */
  parent: Account | null;
  paysBy: PaymentMethod;
  currency: string;
  /** Every charge is declined. */
  cardFails: boolean;
  subscriptions: Subscription[];
  invoices: Invoice[];
}

export interface AddOn {
  code: string;
  quantity: number;
}

export interface Subscription extends Stamped {
  uuid: string;
  account: Account;
  state: 'future' | 'active' | 'canceled' | 'paused' | 'expired';
  plan: string;
  quantity: number;
  addOns: AddOn[];
  manual: boolean;
  autoRenew: boolean;
  /** The next charge is declined, whichever step makes it. */
  declinesNext: boolean;
  /** A coupon takes the whole price off the next period. */
  nextPeriodIsFree: boolean;
  invoicePrefix: string;
  periodSeconds: number;
  trialSeconds: number;
  startsAt: number;
  periodStartedAt: number;
  periodEndsAt: number;
  trialEndsAt: number | null;
  /** The periods that the term still has to bill. */
  remainingCycles: number;
  pausedAt: number | null;
  remainingPauseCycles: number;
  canceledAt: number | null;
  expiresAt: number | null;
  expirationReason: string | null;
  /** A change that takes effect at the next renewal. */
  pendingChange: Pick<Subscription, 'plan' | 'quantity' | 'addOns'> | null;
  /** Oldest first. */
  invoices: Invoice[];
}

export interface LineItem extends Stamped {
  subscription: Subscription | null;
  origin: 'plan' | 'plan_trial' | 'add_on' | 'add_on_trial' | 'debit';
  /** Negative for a credit. */
  amount: number;
  startsAt: number;
  endsAt: number | null;
  prorationRate: number | null;
  /** The line bills a new period, not a change inside one. The API never shows this. */
  startsPeriod: boolean;
}

export interface Dunning {
  /** Whether the end of dunning fails an invoice, or leaves it past due. */
  failInvoice: boolean;
  /** How long dunning lasts. */
  days: number;
  /** How often `tick` tries the card again, until dunning ends. With 0, dunning moves only by hand. */
  retryEveryDays: number;
}

export interface Invoice extends Stamped {
  account: Account;
  subscriptions: Subscription[];
  prefix: string;
  number: number;
  type: 'charge' | 'credit';
  /** The API hides a legacy invoice's type, and gives every legacy charge the origin `purchase`. */
  legacy: boolean;
  origin: 'purchase' | 'renewal' | 'immediate_change' | 'refund' | 'external_refund' | 'write_off';
  state: 'pending' | 'processing' | 'past_due' | 'paid' | 'failed' | 'closed';
  manual: boolean;
  lines: LineItem[];
  total: number;
  /** The sum of its successful payments. */
  paid: number;
  /** Account credit that was applied to the invoice, and the write-off of its balance when it failed. */
  creditPayments: CreditPayment[];
  dueAt: number | null;
  closedAt: number | null;
  /** The dunning settings when the invoice was issued. Later changes to them do not apply. */
  dunning: Stamped & Dunning;
  dunningEventsSent: number;
  finalDunningEvent: boolean;
  /** The invoice fell due and was neither paid nor forgiven. The API never shows this: a client has to work it out. */
  owed: boolean;
  /** The customer is late only after this time, whatever the due date says. The API never shows this either. */
  lateAfter: number;
  previous: Invoice | null;
  transactions: Transaction[];
}

interface CreditPayment extends Stamped {
  action: 'payment' | 'write_off';
  amount: number;
}

export interface Transaction extends Stamped {
  uuid: string;
  /** `null` for a declined signup, which leaves no invoice and no account. */
  invoice: Invoice | null;
  type: 'purchase' | 'refund';
  status: 'success' | 'declined' | 'pending' | 'processing' | 'chargeback' | 'void';
  method: PaymentMethod;
  amount: number;
  voidedAt: number | null;
  refunded: boolean;
  original: Transaction | null;
}

/** One product is sold in both stores, under a reference for each. */
export interface ExternalProduct extends Stamped {
  name: string;
  plan: string | null;
}

/** A subscription that was bought in an app. */
export interface ExternalSubscription extends Stamped {
  uuid: string;
  account: Account | null;
  store: 'apple' | 'google';
  product: ExternalProduct;
  /** Where the subscription stands at the store. In `grace` and `on_hold`, the store is retrying a failed renewal. */
  phase: 'paid' | 'canceled' | 'grace' | 'on_hold' | 'paused' | 'expired' | 'refunded';
  /** Replaces the state that the API shows. */
  shownState: string | null;
  quantity: number;
  test: boolean;
  pausesAtRenewal: boolean;
  periodSeconds: number;
  purchasedAt: number;
  expiresAt: number;
  trialEndsAt: number | null;
  canceledAt: number | null;
}

/** How a site answers about app stores, where Recurly's documentation does not say. */
export interface AppManagement {
  /** The answer of a site that does not have App Management. 422 is an error of the type `missing_feature`. */
  refusesWith: 403 | 404 | 422 | null;
  /** What the lists do with parameters other than `sort`. */
  parameters: 'honored' | 'ignored' | 'refused';
  defaultOrder: 'asc' | 'desc';
  /** Whether a purchase shows its product's reference while the product has no plan. */
  showsUnassignedProduct: boolean;
}

export interface RecurlyNotification {
  /** The `recurly-notification-id` header. */
  id: string;
  /** Such as `subscription.renewed`. */
  type: string;
  /** Flat JSON. */
  body: string;
}

export function isoTime(seconds: number): string {
  return new Date(seconds * 1000).toISOString().replace('.000Z', 'Z');
}

export function fullNumber(invoice: Invoice): string {
  return `${invoice.prefix}${invoice.number}`;
}

export function shownType({ legacy, type }: Invoice): string {
  return legacy ? 'legacy' : type;
}

export function isInTrial(subscription: Subscription, now: number): boolean {
  const { state, trialEndsAt } = subscription;
  return state !== 'future' && trialEndsAt !== null && now < trialEndsAt;
}
