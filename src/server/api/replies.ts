/** The shapes of the answers. The compiler holds each handler to its shape, and the OpenAPI document shows them. */
import { z } from 'zod';
import { endCauses, providers, statuses } from '../../billing/model.js';
import { deliveryStates, erasureStates, notificationStates } from '../../store/schema.js';

const time = z.iso.datetime();
const provider = z.enum(providers);
const maybeText = z.string().nullable();
const addOns = z.array(z.object({ code: z.string(), quantity: z.number() }));

export function pageOf<Item>(item: z.ZodType<Item>): z.ZodType<{ data: Item[]; next: string | null }> {
  return z.object({ data: z.array(item), next: maybeText.describe('The `cursor` of the next page') });
}

export const problem = z.object({
  type: z.string(),
  title: z.string(),
  status: z.int(),
  detail: z.string(),
  code: z.string(),
});

export const subscription = z.object({
  id: z.string(),
  status: z.enum(statuses),
  access: z.boolean(),
  reason: z.string(),
  plan: maybeText,
  quantity: z.number(),
  addOns,
  periodEndsAt: time.nullable(),
  accessEndsAt: time
    .nullable()
    .describe('Set when an end is scheduled. Access ends only once the provider confirms it'),
  confirmed: z.boolean().describe('False where the state is folded from notifications rather than fetched'),
  checkedAt: time,
  trialEndsAt: time.nullable().describe('It stays after the trial'),
  canceledAt: time.nullable(),
  endedAt: time.nullable(),
  endCause: z.enum(endCauses).nullable(),
  unpaid: z
    .object({ invoice: z.string(), amount: z.number(), currency: z.string(), dueAt: time })
    .nullable()
    .describe('The oldest unpaid invoice, and what is left to pay of it'),
  pendingChange: z
    .object({ plan: maybeText, quantity: z.number(), at: time.nullable(), addOns })
    .nullable()
    .describe('The plan, quantity and add-ons that it will have at a later date'),
});

export const listedSubscription = subscription.extend({ provider, account: z.string() });

export const accessDocument = z.object({
  provider,
  account: z.string(),
  known: z.boolean(),
  complete: z.boolean().describe('False during the import, where the account has access but a plan may be missing'),
  access: z.boolean(),
  plans: z.array(z.string()).describe('Only those that give access'),
  seats: z.number().describe('The quantities of those plans, summed'),
  addOns,
  features: z
    .record(z.string(), z.union([z.number(), z.literal(true)]))
    .describe('A number is a limit, and true is on with no limit'),
  override: z
    .object({
      access: z.boolean(),
      plan: maybeText,
      quantity: z.number().nullable(),
      addOns,
      until: time.nullable(),
      actor: z.string(),
      reason: z.string(),
      bySupport: z.literal(true).optional().describe('Made with the support token'),
    })
    .nullable(),
  sequence: z.int(),
  subscriptions: z.array(subscription),
});

const stateSummary = z
  .object({
    access: z.boolean(),
    status: z.enum(statuses).optional(),
    plan: maybeText.optional(),
    quantity: z.number().optional(),
  })
  .nullable();

export const timelineEntry = z.object({
  at: time,
  type: z.string(),
  summary: z.string(),
  subscription: maybeText,
  cause: z.string(),
  notification: maybeText,
  actor: maybeText,
  reason: maybeText,
  before: stateSummary,
  after: stateSummary,
  invoice: maybeText,
  amount: z.number().nullable(),
  currency: maybeText,
});

export const match = z.object({
  provider,
  account: z.string(),
  matched: z.enum(['account', 'subscription', 'invoice', 'prefix']),
});

export const links = z.object({
  label: z.string().describe('The account as Temporal and the logs show it'),
  account: maybeText.describe('Null without TEMPORAL_UI_URL'),
  subscriptions: z.record(z.string(), z.string()),
});

export const notification = z.object({
  id: z.string(),
  provider,
  type: z.string(),
  receivedAt: time,
  state: z.enum(notificationStates),
  failure: maybeText,
  account: maybeText,
  subscriptions: z.array(z.string()),
});

const workflow = z.object({ type: z.string(), taskQueue: z.string(), namespace: z.string() });

export const endpoint = z.object({
  id: z.string(),
  url: maybeText.describe('Null for a workflow, as is `secretPrefix`'),
  workflow: workflow.nullable(),
  events: z.array(z.string()),
  secretPrefix: maybeText,
  oldSecretUntil: time.nullable().describe('Until when a secret that was rotated out still signs too'),
  disabled: z.boolean(),
  paused: z.boolean(),
  createdAt: time,
});

export const event = z.object({ id: z.string(), type: z.string(), timestamp: time, data: z.unknown() });

export const delivery = z.object({
  id: z.string(),
  event: z.string(),
  type: z.string(),
  provider,
  account: maybeText,
  endpoint: z.string(),
  state: z.enum(deliveryStates),
  attempts: z.array(
    z.object({
      at: time,
      status: z.int().nullable(),
      error: maybeText,
      result: z.string().optional().describe("What a workflow's attempt did"),
    }),
  ),
  nextAttemptAt: time.nullable(),
});

const unlistedPlans = z.array(z.string()).describe('Plans that accounts hold and the features file leaves out');

export const featuresReport = z.object({
  applied: z.boolean(),
  accounts: z.int().describe('How many accounts it changes'),
  changes: z
    .array(z.object({ feature: z.string(), gain: z.int(), lose: z.int() }))
    .describe('How many accounts get more of each feature, and how many less'),
  unlistedPlans,
});

export const listedAccount = accessDocument.pick({
  provider: true,
  account: true,
  access: true,
  plans: true,
  seats: true,
  features: true,
  sequence: true,
});

export const erasure = z.object({
  id: z.string(),
  state: z.enum(erasureStates).describe('`clearing`: it is gone from the store, and not yet from Temporal'),
});

export const erasureReport = z.object({
  erasure: erasure.nullable().describe('Null in a dry run'),
  subscriptions: z.int(),
  invoices: z.int(),
  timelineEntries: z.int(),
  notifications: z.int(),
  events: z.int(),
});

export const job = z.object({
  state: z.enum(['running', 'succeeded', 'failed']),
  progress: z
    .object({
      text: z.string(),
      share: z.number().optional().describe('From 0 to 1'),
      counts: z.record(z.string(), z.number()).optional(),
    })
    .nullable(),
  failure: maybeText.describe('Why the job failed, or why its last attempt did'),
  attempts: z.int().describe('How often its current step has been tried'),
});

export const rekeyReport = job.extend({
  resealed: z.int(),
  heldByTemporal: z.int().describe('Running workflows that it waits for, since they still need an old key'),
});

export const started = z.object({ id: z.string() });

export const report = z.object({
  id: z.string(),
  state: z.enum(['running', 'succeeded', 'failed']),
  dryRun: z.boolean(),
  startedAt: time,
  finishedAt: time.nullable(),
  subscriptions: z.int(),
  invoices: z.int(),
  driftCount: z.int(),
  drift: z
    .array(z.object({ subscription: z.string(), account: z.string(), stored: z.string(), found: z.string() }))
    .describe('The first 1,000'),
  failures: z.array(z.string()),
});

export const status = z.object({
  now: time,
  storeProblem: maybeText.describe('Why the store refuses writes, if it does. Answers are then the last known'),
  recurly: z.object({
    key: z.enum(['untried', 'ok', 'refused', 'missing']),
    site: maybeText,
    problem: maybeText,
    allowance: z.object({ limit: z.int(), remaining: z.int(), pausedUntil: time.nullable() }).nullable(),
  }),
  import: z.object({ finishedAt: time.nullable(), subscriptions: z.int().nullable(), reached: time.nullable() }),
  lastNotificationAt: z.record(provider, time.nullable()),
  reconcile: z.object({ lastGoodAt: time.nullable(), drift: z.int(), lastFailures: z.array(z.string()) }),
  erasures: z.object({
    unfinished: z.int(),
    waiting: z
      .array(z.object({ provider, account: z.string() }))
      .describe('Up to 20 accounts that the provider has redacted, and that have a live subscription or an override'),
  }),
  pausedEndpoints: z.int(),
  pending: z.object({ notifications: z.int(), oldestAt: time.nullable(), deliveries: z.int() }),
  failures: z.object({ notifications: z.int(), deadLetters: z.int(), disabledEndpoints: z.int() }),
  simulating: z.boolean().describe('Whether it runs against a simulated Recurly'),
  recoveringSince: time.nullable().describe('Set after a restore, until notifications are recovered from Temporal'),
  features: z.object({
    appliedAt: time.nullable(),
    announcing: z.boolean().describe('Whether some accounts have yet to get their access.changed for it'),
    unlistedPlans,
  }),
});

export const temporalReport = z.object({
  address: z.string(),
  namespace: z.string(),
  retentionDays: z.number(),
  missingAttributes: z.array(z.string()),
  schedule: z
    .object({
      paused: z.boolean(),
      everyMs: z.number().optional(),
      marks: z.object({ key: z.string().optional(), digestKey: z.string().optional(), store: z.string().optional() }),
    })
    .nullable(),
  workers: z.int().describe('Those that polled the task queue in the last 90 seconds'),
  backlogSeconds: z.number().describe('How long the oldest workflow task has waited for one'),
  failingJobs: z
    .array(
      z.object({
        job: z.string(),
        failure: z.string(),
        restart: maybeText.describe('The command that runs the job again. Null while it is retried without one'),
      }),
    )
    .describe('Background jobs, such as an erasure, that have stopped or have failed for some minutes'),
  workflowEndpoints: z.array(
    workflow.extend({ id: z.string(), workers: z.int().nullable().describe('Null if Temporal would not say') }),
  ),
});
