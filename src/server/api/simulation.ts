/** The requests of the simulation's routes, and the interface that a simulation gives those routes. */
import { z } from 'zod';
import { appStores } from '../../billing/model.js';
import { TEN_YEARS, type Clock } from '../../billing/time.js';
import { parseDuration } from '../../runtime/setting-values.js';
import { addOns, quantity, text } from './requests.js';

export const span = z
  .string()
  .transform((written) => parseDuration(written) ?? -1)
  .refine((ms) => ms >= 0 && ms <= TEN_YEARS, 'must be a number and a unit, such as 15d, of at most ten years');

const terms = { plan: text().optional(), quantity: quantity.optional(), addOns: addOns.optional() };
const subscription = text().optional().describe("By default, the account's latest that has not ended");

const subscriptionSteps = ['cancel', 'reactivate', 'pause', 'resume', 'expire', 'refund'] as const;

/** The steps that a customer or the merchant can take on an account. */
export const step = z.discriminatedUnion('step', [
  z.strictObject({
    step: z.literal('subscribe'),
    ...terms,
    billTo: text().optional().describe('The code of a parent account, which gets the invoices from now on'),
    appStore: z.enum(appStores).optional().describe('Buys it in an app'),
    trial: span.optional(),
    period: span.refine((ms) => ms >= 1000, 'must be at least 1s').optional(),
  }),
  z.strictObject({ step: z.literal('change'), subscription, ...terms, atRenewal: z.boolean().optional() }),
  z.strictObject({ step: z.enum(['decline', 'pay']) }),
  z.strictObject({ step: z.enum(subscriptionSteps), subscription }),
]);
export type Step = z.output<typeof step>;
export type StepRequest = z.input<typeof step>;

/** Each call returns once billhook and the user's workflows have caught up. */
export interface Simulation {
  clock: Clock;
  take: (account: string, step: Step) => Promise<{ warnings: string[] }>;
  /** `remainingMs` is the time still to advance, if one request was too short for all of it. */
  advance: (ms: number) => Promise<{ remainingMs: number; warnings: string[] }>;
  reset: () => Promise<void>;
  accounts: () => string[];
}
