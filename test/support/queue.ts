/** An endpoint's queue with no Temporal: the real activity, over a store. */
import { MockActivityEnvironment } from '@temporalio/testing';
import { sql } from 'drizzle-orm';
import { sendQueue } from '../../src/delivery/send-queue.js';
import { startReceiver } from '../../src/dev/fake-providers/receiver.js';
import { createLogger } from '../../src/runtime/telemetry.js';
import { addEndpoint } from '../../src/store/endpoints.js';
import { publish } from '../../src/store/events.js';
import { deliveries } from '../../src/store/schema.js';

const logger = createLogger('silent');

/** Resolves to the activity's report once nothing is due. The promise has a `cancel`, and the `environment`. */
export function sendDue(store, endpoint, changes = {}) {
  const environment = new MockActivityEnvironment({}, { logger });
  const deps = { ...store, firstDeliveryWaitMs: 5000, lingerMs: 0, ...changes };
  return Object.assign(environment.run(sendQueue, deps, endpoint), { environment, cancel: () => environment.cancel() });
}

/** A receiver that is an endpoint. After `hold`, each request waits in `held` until its `answer` is called. */
export async function addReceiver(store) {
  const receiver = await startReceiver();
  const { id, secret } = await addEndpoint(store.db, store.sealer, receiver.url, ['*']);
  const held = [];
  return Object.assign(receiver, {
    id,
    secret,
    held,
    names: () => receiver.events.map(({ data }) => data.name),
    hold(test = (name) => name !== undefined) {
      receiver.answer = ({ data: { name } }) =>
        test(name) ? new Promise((answer) => held.push({ name, answer })) : { status: 204 };
    },
    release() {
      receiver.answer = () => ({ status: 204 });
      for (const { answer } of held.splice(0)) answer({ status: 204 });
    },
  });
}

/** Publishes an event for each name. */
export function enqueue({ db, sealer }, names, { background = false, onlyTo = undefined } = {}) {
  const events = names.map((name) => ({ type: 'test', account: null, data: JSON.stringify({ name }), onlyTo }));
  return db.transaction((tx) => publish(tx, sealer, Date.now(), { provider: 'recurly', background }, events));
}

export const named = (prefix, count) => Array.from({ length: count }, (_, n) => `${prefix}${n}`);

export const skipBackoff = ({ db }) =>
  db
    .update(deliveries)
    .set({ nextAttemptAt: sql`now() - interval '1 second'` })
    .where(sql`state = 'pending'`);
