import type recurly from 'recurly';
import type { Kind } from '../api/batches.js';

/** An object at Recurly. `label` may hold an account's code, so it is shown only on request. */
export interface Subject {
  kind: Kind | 'purchases' | 'list';
  id: string;
  label: string;
}

/** One case that could have shown a claim to be wrong. `holds` is `undefined` if the sample cannot decide the case. */
export interface Observation {
  subject: Subject;
  holds: boolean | undefined;
  /** Which of the check's `parts` the case shows, if any. */
  part?: string;
}

/** An observation without its subject. `null` means that the object is no case of the claim. */
export type Verdict = boolean | null | Omit<Observation, 'subject'>;

export function observed(subject: Subject, verdict: Verdict): Observation[] {
  if (verdict === null) return [];
  return [typeof verdict === 'boolean' ? { subject, holds: verdict } : { subject, ...verdict }];
}

export interface Check<Sample> {
  /** The cases that the check looks for. Completes the sentence "The sample has no …". */
  looksFor: string;
  /** For a claim with several parts, the case that each part needs, worded like `looksFor`. Only all of them confirm it. */
  parts?: Record<string, string>;
  needs?: 'notifications' | 'answers';
  observe: (sample: Sample) => Observation[];
}

function subject(kind: Subject['kind'], noun: string, id: unknown, name: unknown): Subject {
  return { kind, id: String(id), label: `${noun} ${String(name ?? id)}` };
}

export const about = {
  account: ({ id, code }: recurly.Account): Subject => subject('accounts', 'account', id, code),
  subscription: ({ id, uuid }: recurly.Subscription): Subject => subject('subscriptions', 'subscription', id, uuid),
  invoice: ({ id, number }: Pick<recurly.Invoice, 'id' | 'number'>): Subject =>
    subject('invoices', 'invoice', id, number),
  transaction: ({ id, uuid }: Pick<recurly.Transaction, 'id' | 'uuid'>): Subject =>
    subject('transactions', 'transaction', id, uuid),
  purchase: ({ id, uuid }: recurly.ExternalSubscription): Subject =>
    subject('purchases', 'app-store subscription', id, uuid),
  list: (name: string): Subject => subject('list', 'the list of', name, name),
};

type Time = Date | string | null | undefined;

/** `NaN` if a time is missing, so that every comparison with the result is false. */
export function msBetween(earlier: Time, later: Time): number {
  return new Date(later ?? NaN).getTime() - new Date(earlier ?? NaN).getTime();
}

export function isWithin(ms: number, one: Time, other: Time): boolean {
  return Math.abs(msBetween(one, other)) <= ms;
}
