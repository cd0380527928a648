import { randomInt, randomUUID } from 'node:crypto';
import { billingTime, type Clock } from '../../../billing/time.js';
import { toJson, type Distortion } from './distortions.js';
import { isoTime } from './records.js';
import type { AppManagement, ExternalProduct, ExternalSubscription } from './records.js';
import type { Account, Dunning, Invoice, RecurlyNotification, Stamped, Subscription, Transaction } from './records.js';

const FIRST_INVOICE_NUMBER = 1001;

/** The names of invoice notifications on a site without Credit Invoices. */
const LEGACY_TYPES: Record<string, string> = {
  'charge_invoice.created': 'invoice.created',
  'charge_invoice.processing': 'invoice.processing',
  'charge_invoice.past_due': 'invoice.past_due',
  'charge_invoice.paid': 'invoice.closed',
  'charge_invoice.failed': 'invoice.closed',
  'charge_invoice.reopened': 'invoice.updated',
  'credit_invoice.created': 'invoice.created',
};

/** A site's records, its clock and its outbox. Maps are keyed by short id unless named otherwise. */
export class Books {
  readonly accounts = new Map<string, Account>();
  readonly accountsByCode = new Map<string, Account>();
  readonly subscriptions = new Map<string, Subscription>();
  readonly subscriptionsByUuid = new Map<string, Subscription>();
  readonly invoices = new Map<string, Invoice>();
  readonly invoicesByNumber = new Map<string, Invoice>();
  readonly transactions = new Map<string, Transaction>();
  readonly transactionsByUuid = new Map<string, Transaction>();
  readonly externalSubscriptions = new Map<string, ExternalSubscription>();
  readonly externalSubscriptionsByUuid = new Map<string, ExternalSubscription>();
  readonly externalProductsByName = new Map<string, ExternalProduct>();
  readonly appManagement: AppManagement = {
    refusesWith: null,
    parameters: 'honored',
    defaultOrder: 'desc',
    showsUnassignedProduct: true,
  };
  readonly outbox: RecurlyNotification[] = [];
  mode: 'sandbox' | 'production' = 'sandbox';
  nextInvoiceNumber = FIRST_INVOICE_NUMBER;
  /** The site never turned Credit Invoices on. */
  legacy = false;
  /** Replaces the wall clock. */
  stoppedAt: number | null = null;

  /** Puts the wall clock ahead. */
  clock: Clock | undefined;

  distortion: Distortion | undefined;

  #counter = 0;
  #agoSeconds = 0;
  // Random, so that two sites which share one Temporal or one store never share an id.
  readonly #idPrefix = randomInt(10 * 36 ** 5, 36 ** 6).toString(36);
  readonly site: Stamped = this.stamp();
  /** The sites that GET /sites lists for the API key. */
  listedSites = [this.site];
  readonly dunningCampaign: Stamped & Dunning = { ...this.stamp(), failInvoice: true, days: 0, retryEveryDays: 0 };

  now(): number {
    return (this.stoppedAt ?? Math.floor(billingTime(Date.now(), this.clock) / 1000)) - this.#agoSeconds;
  }

  backdated<T>(agoSeconds: number, step: () => T): T {
    this.#agoSeconds = agoSeconds;
    try {
      return step();
    } finally {
      this.#agoSeconds = 0;
    }
  }

  stamp(): Stamped {
    const serial = ++this.#counter;
    const id = this.#idPrefix + serial.toString(36).padStart(6, '0');
    const now = this.now();
    return { id, serial, revision: serial, createdAt: now, updatedAt: now };
  }

  update<T extends Stamped>(record: T, changes: Partial<T>): void {
    Object.assign(record, changes, { updatedAt: Math.max(record.updatedAt, this.now()), revision: ++this.#counter });
  }

  /** Queues a notification. Its body has ids and no state, and an invoice's number comes without its prefix. */
  notify(name: string, about: Account | Subscription | Invoice | Transaction | Stamped): void {
    const type = (this.legacy ? LEGACY_TYPES[name] : undefined) ?? name;
    const [objectType, ...event] = type.split('.');
    const fields = {
      id: about.id,
      object_type: objectType,
      site_id: this.site.id,
      event_type: event.join('.'),
      event_time: isoTime(this.now()),
      ...('code' in about && { account_code: about.code }),
      ...('uuid' in about && { uuid: about.uuid }),
      ...('number' in about && { invoice_number: about.number }),
    };
    this.outbox.push({ id: randomUUID(), type, body: toJson(fields, this.distortion) });
  }

  clearTestData(): void {
    if (this.mode === 'production') throw new Error('Cannot wipe the site: it is already in production.');
    for (const table of Object.values(this)) if (table instanceof Map) table.clear();
    this.outbox.length = 0;
    this.nextInvoiceNumber = FIRST_INVOICE_NUMBER;
  }

  goLive(): void {
    this.clearTestData();
    this.mode = 'production';
    this.update(this.site, {});
  }
}

export function newUuid(): string {
  return randomUUID().replaceAll('-', '');
}
