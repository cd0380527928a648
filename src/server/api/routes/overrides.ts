import { hash, randomUUID } from 'node:crypto';
import { z } from 'zod';
import type { OverrideChange } from '../../../billing/causes.js';
import { latestPlan, termsToExtend } from '../../../billing/grants.js';
import type { AccessDocument } from '../../../billing/model.js';
import { billingTime, SECOND, TEN_YEARS, toSecond } from '../../../billing/time.js';
import type { AccountKey } from '../../../store/accounts.js';
import { accessDocumentSchema } from '../../../store/shapes.js';
import { changeOverride } from '../../../temporal/start.js';
import { Problem } from '../problem.js';
import {
  accountParams,
  actor,
  addOns,
  attribution,
  idempotencyKey,
  instant,
  quantity,
  reason,
  text,
} from '../requests.js';
import { route, type RouteDeps } from '../route.js';
import type { TokenRole } from '../tokens.js';

const overrideBody = z
  .strictObject({
    access: z.boolean(),
    plan: text().nullish().describe('What a grant gives. By default, the plan that the account last had'),
    quantity: quantity.nullish().describe('By default, what the account last had'),
    addOns: addOns.nullish().describe('By default, what the account last had. An empty list gives none'),
    until: instant.nullish().describe('Without it or `forSeconds`, the override holds until it is cleared'),
    forSeconds: z
      .number()
      .min(1)
      .max(TEN_YEARS / SECOND)
      .nullish()
      .describe("From now, by billhook's clock"),
    extend: z
      .boolean()
      .optional()
      .describe('If a grant is in force, keep what it gives and count `forSeconds` from its end'),
    actor,
    reason,
  })
  .refine(({ until, forSeconds }) => !(until && forSeconds), { path: ['forSeconds'], error: 'cannot go with until' })
  .refine(({ extend, access, forSeconds }) => !extend || (access && forSeconds), {
    path: ['extend'],
    error: 'needs a grant with forSeconds',
  })
  .superRefine(({ access, plan, quantity, addOns }, context) => {
    for (const [field, given] of Object.entries({ plan, quantity, addOns: addOns?.length })) {
      if (given && !access)
        context.addIssue({ code: 'custom', path: [field], message: 'belongs to a grant: a block covers every plan' });
    }
  });

export function overrideRoutes({ client, sealer, simulation, answers, throughTemporal }: RouteDeps) {
  const ofOverride = {
    least: 'support',
    params: accountParams,
    headers: idempotencyKey,
    reply: accessDocumentSchema,
  } as const;

  /** A role's rights depend on the override in force, so the store checks them inside the transaction. */
  async function change(key: AccountKey, what: OverrideChange, role: TokenRole): Promise<AccessDocument> {
    const asked = { ...what, ...(role === 'support' && { bySupport: true as const }) };
    const refusal = await throughTemporal(() =>
      changeOverride(client, sealer.toAccountRef(key.provider, key.code), asked),
    );
    if (refusal) throw new Problem(403, 'forbidden', refusal);
    return answers.withoutAsking(key);
  }

  /** The id of a change. A request that is repeated with the same idempotency key gets the same id. */
  function idOf({ provider, code }: AccountKey, given: string | undefined, request: object): string {
    if (!given) return randomUUID();
    return hash('sha256', JSON.stringify([provider, sealer.digest(code), given, request]));
  }

  async function defaultPlan(key: AccountKey): Promise<string> {
    const { subscriptions, override } = await answers.stored(key);
    const plan = latestPlan(subscriptions, override);
    if (!plan)
      throw new Problem(400, 'invalid_request', 'plan is required: this account has no subscription to take one from.');
    return plan;
  }

  return [
    route({
      ...ofOverride,
      name: 'setOverride',
      method: 'put',
      path: '/accounts/{provider}/{code}/override',
      summary: 'Grant or block, whatever the provider says',
      body: overrideBody,
      async handle({ params, headers, body }, role) {
        const { until: date, forSeconds, extend, ...given } = body;
        const now = billingTime(Date.now(), simulation?.clock);
        if (date && date.getTime() <= now) throw new Problem(400, 'invalid_request', 'until: must be in the future.');
        const forMs = (forSeconds ?? 0) * SECOND;
        const end = forMs ? now + forMs : date;

        // During the import, fetch the account first, so that a paying customer keeps access when the override ends.
        if (!(await answers.checkProvider(params.provider).catch(() => true)))
          await answers.refresh(params).catch(() => undefined);
        const kept = extend ? termsToExtend((await answers.stored(params)).override, given.plan) : undefined;
        const set = {
          ...given,
          plan: given.access ? (given.plan ?? kept?.plan ?? (await defaultPlan(params))) : null,
          quantity: given.quantity ?? kept?.quantity,
          addOns: given.addOns ?? kept?.addOns,
          until: end ? toSecond(end) : null,
        };
        const id = idOf(params, headers['idempotency-key'], body);
        return change(params, { id, set, extendByMs: extend ? forMs : undefined }, role);
      },
    }),
    route({
      ...ofOverride,
      name: 'clearOverride',
      method: 'delete',
      path: '/accounts/{provider}/{code}/override',
      summary: 'End the grant or block',
      body: attribution,
      async handle({ params, headers, body }, role) {
        const document = await answers.withoutAsking(params);
        const id = idOf(params, headers['idempotency-key'], body);
        return document.known ? change(params, { id, clear: body }, role) : document;
      },
    }),
  ];
}
