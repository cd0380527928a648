import { hash } from 'node:crypto';
import { z } from 'zod';
import type { RequestedEnd } from '../../../billing/ends.js';
import type { AccessDocument } from '../../../billing/model.js';
import { Refusal } from '../../../billing/refusal.js';
import { SECOND, TEN_YEARS, toSecond } from '../../../billing/time.js';
import { wakeEndpoints } from '../../../delivery/wake.js';
import { isComplete } from '../../../providers/index.js';
import type { StoreDeps } from '../../../store/account-transaction.js';
import type { AccountKey } from '../../../store/accounts.js';
import { applyCustomFeature, applyOverride, type Changed, type Conditions } from '../../../store/overrides.js';
import { accessDocumentSchema } from '../../../store/shapes.js';
import { recheckOverride } from '../../../temporal/start.js';
import { customValue, featureName } from '../features-file.js';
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

const ifUnchangedSince = z
  .int()
  .min(0)
  .optional()
  .describe(
    'The `sequence` of the document that you read. If somebody has changed the same thing since, this is a 409',
  );

const end = {
  until: instant.nullish().describe('Without it or `forSeconds`, there is no end'),
  forSeconds: z
    .number()
    .min(1)
    .max(TEN_YEARS / SECOND)
    .nullish()
    .describe("From now, by billhook's clock"),
};
type End = z.output<z.ZodObject<typeof end>>;

const hasOneEnd = ({ until, forSeconds }: End): boolean => !(until && forSeconds);
const TWO_ENDS = { path: ['forSeconds'], error: 'cannot go with until' };

function requestedEnd({ until, forSeconds }: End): RequestedEnd {
  return { until: until && toSecond(until), forMs: forSeconds ? forSeconds * SECOND : undefined };
}

const overrideBody = z
  .strictObject({
    access: z.boolean(),
    plan: text()
      .nullish()
      .describe('Without it, a grant gives back the unpaid subscriptions, or else the last that gave access'),
    quantity: quantity.nullish().describe('Of the plan. By default, what the account last had'),
    addOns: addOns.nullish().describe('With the plan. By default, what the account last had. An empty list gives none'),
    ...end,
    extend: z
      .boolean()
      .optional()
      .describe('Count `forSeconds` from the end of grace or of the grant in force, and keep what that grant gives'),
    actor,
    reason,
    ifUnchangedSince,
  })
  .refine(hasOneEnd, TWO_ENDS)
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

const customFeatureBody = z
  .strictObject({ value: customValue, ...end, actor, reason, ifUnchangedSince })
  .refine(hasOneEnd, TWO_ENDS);

const clearBody = attribution.extend({ ifUnchangedSince });

const STATUS_OF_REFUSAL = { invalid_request: 400, forbidden: 403, out_of_date: 409 };

interface ChangeRequest {
  params: AccountKey & { name?: string };
  headers: z.output<typeof idempotencyKey>;
  body: Pick<Conditions, 'ifUnchangedSince'>;
}

export function overrideRoutes({ db, client, sealer, simulation, answers, throughTemporal }: RouteDeps) {
  const store: StoreDeps = {
    db,
    sealer,
    // The API evaluates no snapshot, so it needs only the clock.
    policy: { graceMs: null, marginMs: 0, clock: simulation?.clock },
    isComplete,
  };
  const ofChange = { headers: idempotencyKey, reply: accessDocumentSchema } as const;
  const ofOverride = {
    ...ofChange,
    path: '/accounts/{provider}/{code}/override',
    least: 'support',
    params: accountParams,
  } as const;
  const ofCustomFeature = {
    ...ofChange,
    path: '/accounts/{provider}/{code}/features/{name}',
    params: accountParams.extend({ name: featureName }),
  } as const;

  /** The id leaves `ifUnchangedSince` out, so that a form which is sent again from a newer page still counts once. */
  function conditionsOf({ params: { provider, code, name }, headers, body }: ChangeRequest): Conditions {
    const { ifUnchangedSince, ...asked } = body;
    const key = headers['idempotency-key'];
    const id = key && hash('sha256', JSON.stringify([provider, sealer.digest(code), key, { ...asked, name }]));
    return { id, ifUnchangedSince };
  }

  /** During the import, fetch the account first, so that a paying customer keeps access when an override ends. */
  async function fetchIfIncomplete(key: AccountKey): Promise<void> {
    if (!(await answers.checkProvider(key.provider).catch(() => true)))
      await answers.refresh(key).catch(() => undefined);
  }

  async function answerAfter(key: AccountKey, change: Promise<Changed>): Promise<AccessDocument> {
    const { affectsTimer } = await change.catch((error: unknown) => {
      throw error instanceof Refusal ? new Problem(STATUS_OF_REFUSAL[error.code], error.code, error.message) : error;
    });
    // The change is in force already. If Temporal fails here, the next reconcile wakes the endpoints and sets the timer.
    await Promise.allSettled([
      throughTemporal(() => wakeEndpoints({ db, client })),
      affectsTimer && throughTemporal(() => recheckOverride(client, sealer.toAccountRef(key.provider, key.code))),
    ]);
    return answers.withoutAsking(key);
  }

  /** A role's rights depend on the override in force, so the store checks them inside the transaction. */
  const bySupport = (role: TokenRole): true | undefined => role === 'support' || undefined;

  return [
    route({
      ...ofOverride,
      name: 'setOverride',
      method: 'put',
      summary: 'Grant or block, whatever the provider says',
      body: overrideBody,
      async handle(request, role) {
        const { params, body } = request;
        const { access, plan, quantity, addOns, actor, reason } = body;
        const set = { access, plan, quantity, addOns: addOns ?? undefined, actor, reason, ...requestedEnd(body) };
        const change = { ...conditionsOf(request), set, extend: body.extend, bySupport: bySupport(role) };
        await fetchIfIncomplete(params);
        return answerAfter(params, applyOverride(store, params, change));
      },
    }),
    route({
      ...ofOverride,
      name: 'clearOverride',
      method: 'delete',
      summary: 'End the grant or block',
      body: clearBody,
      handle(request, role) {
        const change = { ...conditionsOf(request), clear: request.body, bySupport: bySupport(role) };
        return answerAfter(request.params, applyOverride(store, request.params, change));
      },
    }),
    route({
      ...ofCustomFeature,
      name: 'setCustomFeature',
      method: 'put',
      summary: 'Give this account its own value of a feature, which holds while the account has access',
      body: customFeatureBody,
      async handle(request) {
        const { params, body } = request;
        const set = { value: body.value, actor: body.actor, reason: body.reason, ...requestedEnd(body) };
        const change = { ...conditionsOf(request), name: params.name, set };
        await fetchIfIncomplete(params);
        return answerAfter(params, applyCustomFeature(store, params, change));
      },
    }),
    route({
      ...ofCustomFeature,
      name: 'unsetCustomFeature',
      method: 'delete',
      summary: 'Let the features file decide this feature again',
      body: clearBody,
      handle(request) {
        const change = { ...conditionsOf(request), name: request.params.name, clear: request.body };
        return answerAfter(request.params, applyCustomFeature(store, request.params, change));
      },
    }),
  ];
}
