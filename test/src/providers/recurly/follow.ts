import { setMaxListeners } from 'node:events';
import { setImmediate } from 'node:timers/promises';
import { and, eq, like } from 'drizzle-orm';
import { createReaders } from '../../../../src/providers/recurly/api/reader.js';
import { buildSnapshot } from '../../../../src/providers/recurly/snapshot.js';
import { startRecurlySimulator } from '../../../../src/dev/fake-providers/recurly/simulator.js';
import { timeline } from '../../../../src/store/schema.js';
import { commit, freshStore } from '../../../support/store.js';

export const DAY = 86_400;
export const policy = { graceMs: 3 * DAY * 1000, marginMs: 120_000 };

/** Noon on a day of 2091, in epoch seconds: `noon('02-01')`. It starts on a Monday, and after any installation. */
export const noon = (date) => Date.parse(`2091-${date}T12:00:00Z`) / 1000;

const noBudget = { queue: () => () => setImmediate({ at: Date.now() }), recordResponse: async () => undefined };

/** Follows a simulated site through the SDK, with three days of grace and no Temporal. Each test gets a new site. */
export function useSite() {
  const { signal } = new AbortController();
  setMaxListeners(0, signal);
  let store;

  const follower = {
    db: undefined,
    simulator: undefined,
    site: undefined,
    reader: undefined,
    sealer: undefined,

    /** What a fetch finds at the time that the site's clock shows. */
    async fetch({ id }, reader = follower.reader, afterDrift = false) {
      const { value } = await reader.subscription({ id });
      return (await buildSnapshot(store, reader, { value, at: follower.site.now() * 1000, afterDrift })).snapshot;
    },

    /** Commits a snapshot, and gives the answer and the changes that it put on the timeline. */
    async commit({ uuid, account }, snapshot) {
      const changes = () =>
        store.db
          .select()
          .from(timeline)
          .where(and(eq(timeline.subscription, uuid), like(timeline.type, 'subscription.%')))
          .orderBy(timeline.position);
      const { length } = await changes();
      const { committed } = await commit(store, account.code, snapshot);
      const [{ summary }] = committed;
      const entries = (await changes()).slice(length);
      return { answer: [summary.status, summary.access], entries, changes: entries.map(({ type }) => type.slice(13)) };
    },

    sync: async (subscription) => follower.commit(subscription, await follower.fetch(subscription)),
  };

  before(async () => {
    store = await freshStore({ policy });
    Object.assign(follower, store);
  });
  beforeEach(async () => {
    const simulator = await startRecurlySimulator({ allowance: 1_000_000 });
    const access = { apiKey: simulator.apiKey, region: 'us', url: simulator.url };
    const reader = createReaders(access, noBudget, 'notification', signal)(signal);
    simulator.site.setClock(noon('01-01'));
    Object.assign(follower, { simulator, site: simulator.site, reader });
  });
  afterEach(() => follower.simulator.close());
  return follower;
}
