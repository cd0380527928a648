/** Makes a backup, lets things change that the backup must not undo, and restores it as the manual says. */
import { setTimeout as sleep } from 'node:timers/promises';
import { until } from '../src/dev/fake-providers/until.js';
import { only } from '../src/store/rows.js';
import { readSchedule } from '../src/temporal/schedule.js';
import type { Cluster } from './cluster.js';
import { readLostRows } from './contents.js';
import { applyFeatures, NEWER_FILE } from './features.js';
import type { Restore } from './observations.js';
import { query } from './postgres.js';
import type { Parts, RunOptions } from './start.js';

/** Nobody can tell how long the changes will take, so several grants end in turn, and billhook stops before the next. */
const GRANT_SECONDS = [40, 75, 110, 150, 190, 240];
const STOP_BEFORE_LAPSE_MS = 4000;

const CHANGES_WITHIN_MS = 10 * 60_000;

/** Resolves once billhook is running again. The recovery goes on during the faults that follow. */
export async function backUpAndRestore(parts: Parts, { signal, say }: RunOptions): Promise<Restore> {
  const { cluster, client, customers, rebatePay, leavers, operators, sender, backlog, application } = parts;
  const inTime = AbortSignal.any([signal, AbortSignal.timeout(CHANGES_WITHIN_MS)]);
  async function all(what: string, steps: Promise<boolean>[]): Promise<void> {
    const isDone = Promise.all(steps).then((results) => results.every(Boolean));
    const isLate = sleep(CHANGES_WITHIN_MS, false, { signal, ref: false });
    if (!(await Promise.race([isDone, isLate]))) throw new Error(`Before the restore, billhook did not show ${what}.`);
  }

  // Each of these steps waits for the one before it. Behind a full backlog, they would take up most of the run.
  backlog.isKeptSmall = true;
  const providers = ['recurly', 'rebatepay'] as const;
  const ending = providers.map((provider) => leavers.create(provider));
  const erased = providers.map((provider) => leavers.create(provider));
  await all(
    'the signups',
    [...ending, ...erased].map((leaver) => leaver.subscribe()),
  );

  const grantedAt = Date.now();
  const payers = GRANT_SECONDS.flatMap((seconds) => [
    { account: `payer-${seconds}`, at: customers, endsAt: grantedAt + seconds * 1000 },
    { account: `cus_payer-${seconds}`, at: rebatePay, endsAt: grantedAt + seconds * 1000 },
  ]);
  for (const { account, endsAt } of payers) operators.change(account, 'lapsing grant', (endsAt - Date.now()) / 1000);
  const withDeal = String(payers[0]?.account);
  operators.changeDeal(withDeal, 'projects', 'deal', 0);

  // With no change in the making, the oracle can tell from the times alone which of them the backup has.
  const backupAt = await operators.pauseFor(async () => {
    await cluster.backUp();
    return Date.now();
  });
  say('The backup is made');
  const { writeCount } = await until('the store is read', () => readWriteCount(cluster));

  const signups = [...payers, { account: 'newcomer', at: customers }, { account: 'cus_newcomer', at: rebatePay }].map(
    async ({ account, at }) => {
      await sender.sendPromptly(at.scripted(account).start());
      return application.readUntil(account, ({ subscriptions }) => subscriptions.length > 0, inTime);
    },
  );
  // The restore loses this block, so the payer must get access back.
  operators.change('newcomer', 'block', 0);
  // The restore loses these two as well, so the deal in the backup must come back, and the newer deal must go.
  operators.changeDeal(withDeal, 'projects', 'unset', 0);
  operators.changeDeal(withDeal, 'reports', 'deal', 0);
  parts.features.push(await until('the newer features file is applied', () => applyFeatures(cluster, NEWER_FILE)));
  await all('the changes since the backup', [
    ...signups,
    ...ending.map((leaver) => leaver.end()),
    ...erased.map(async (leaver) => (await leaver.end()) && leaver.erase()),
  ]);

  // The manual asks for `reconcile --announce` if no later write count has reached Temporal. A starved server can take
  // minutes to accept one.
  const isCopied = async (): Promise<boolean> => ((await readSchedule(client))?.writeCount ?? 0) > writeCount;
  await until('Temporal has a write count from after the backup', isCopied, CHANGES_WITHIN_MS);

  backlog.isKeptSmall = false;
  const stopAt = payers.map(({ endsAt }) => endsAt - STOP_BEFORE_LAPSE_MS).find((time) => time > Date.now());
  if (stopAt) await sleep(stopAt - Date.now(), undefined, { signal });
  say(`billhook is stopped for the restore, ${stopAt ? 'just before a grant lapses' : 'after the grants have lapsed'}`);
  const { start, ...databases } = await cluster.restore();
  const restore = { backupAt, at: Date.now(), ...(await readLostRows(databases, cluster.sealer)) };
  await start();
  application.concerned.push(
    ...[...payers, ...ending, ...erased].map(({ account }) => account),
    ...['newcomer', 'cus_newcomer'],
  );
  return restore;
}

async function readWriteCount(cluster: Cluster): Promise<{ writeCount: number }> {
  return only(await query(cluster.databaseUrl(), 'select heartbeat::int "writeCount" from billhook.installation'));
}

/** The API does not say when every account has been announced again, so this asks the store. */
export async function hasRecovered(cluster: Cluster): Promise<boolean> {
  const isOver = 'restored_at is not null and recovering_since is null and announce_due is null';
  return (await query(cluster.databaseUrl(), `select from billhook.installation where ${isOver}`)).length > 0;
}
