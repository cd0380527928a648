import { prepareAccountRead } from '../../../../../src/store/accounts.js';
import { commitSnapshots } from '../../../../../src/store/commit-snapshots.js';
import { listEvents } from '../../../../../src/store/events.js';
import { updateInstallation } from '../../../../../src/store/installation.js';
import { useActivities } from '../../../../support/activities.js';

export const DAY = 86_400;

/** The activities, and the steps that workflows would take between them. */
export function useAppStores() {
  const worker = useActivities();
  const commit = (found, causes = []) =>
    commitSnapshots(
      worker.store,
      'recurly',
      found.map((each) => ({ ...each, causes })),
    );

  /** A workflow's fetch and commit, without starting the workflows of replacements. */
  async function fetch(id, causes = [{ key: 'timer', from: 'timer' }]) {
    const ref = { provider: 'recurly', id };
    const fetched = await worker.run('fetchSnapshot', ref, causes);
    if (!fetched.replacements?.length) return worker.run('commit', ref, fetched, causes);
    const account = worker.sealer.accountCode(fetched.account);
    return commit([fetched.snapshot, ...fetched.replacements].map((snapshot) => ({ account, snapshot })));
  }

  async function handle(sent) {
    const { subscriptions, key, row } = await worker.route(sent);
    for (const { id } of subscriptions) await fetch(id, [{ key, from: 'notification', signal: 'refresh', title: '' }]);
    return row();
  }

  return {
    worker,
    fetch,
    handle,
    /** Handles the notifications that the site has sent about subscriptions. */
    async deliver() {
      const rows = [];
      for (const sent of worker.site.takeNotifications())
        if (/subscription\./.test(sent.type)) rows.push(await handle(sent));
      return rows;
    },
    refresh: async (code) => commit(await worker.fetchAccount(code)),
    access: (code = 'acme') => prepareAccountRead(worker)({ provider: 'recurly', code }),
    /** billhook's own events, oldest first. */
    async events() {
      const { data } = await listEvents(worker.db, worker.sealer, { limit: 1000 });
      return data.filter(({ type }) => !type.startsWith('recurly.')).reverse();
    },
    async install() {
      await worker.runImport();
      await updateInstallation(worker.db, { importedAt: new Date(), comparedAllAt: new Date() });
      // A worker's first read asks which site its key belongs to.
      await worker.fetchAccount('nobody');
      worker.site.takeNotifications();
      worker.simulator.requests.length = 0;
    },
    /** The paths that `work` requests, without their ids. */
    async requestsFor(work) {
      worker.simulator.requests.length = 0;
      await work();
      return worker.simulator.requests.map(({ path }) => path.replace(/^(\/\w+)\/[^/]+/, '$1/…'));
    },
  };
}
