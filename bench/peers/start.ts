/** Times the plain loop and pg-boss, which run in a process of their own, as billhook's worker does. */
import assert from 'node:assert/strict';
import { countRows } from '../deployment.js';
import type { Endpoint } from '../endpoint.js';
import { call, clock, untilCount } from '../load.js';
import type { Rig } from '../rig.js';
import { startScript } from '../script.js';
import type { Service } from '../service.js';
import type { Order, Tuning } from './process.js';

export const PLAIN_LOOP =
  "The plain loop reads billhook's events in one query, and opens, signs and posts them, 32 at a time. It records nothing.";

/** Each function sends the endpoint's events to a new inbox, and returns the seconds until the last had arrived. */
export interface Peers {
  plainLoop: (endpoint: Endpoint) => Promise<number>;
  pgBoss: (endpoint: Endpoint, tuning: Tuning) => Promise<number>;
}

export async function startPeers({ supervisor }: Rig, { env, pool, receiver }: Service): Promise<Peers> {
  const peers = await supervisor.run('The plain loop and pg-boss', () => startScript('peers/process.ts', env));

  async function tell(command: string, order: Partial<Order & Tuning>): Promise<void> {
    const { status } = await call(`${peers.url}/${command}`, { method: 'POST' }, JSON.stringify(order));
    assert.equal(status, 204, `${command} failed:\n${peers.output.join('\n')}`);
  }

  async function time(command: string, { id, eventIds }: Endpoint, tuning?: Tuning): Promise<number> {
    const inbox = receiver.newInbox();
    const [target, ids] = [await inbox.expect(), await eventIds()];
    const began = clock();
    await tell(command, { endpoint: id, ...target, ...tuning });
    const seconds = (await inbox.untilReceived(ids.length)) - began;
    await inbox.assertHolds(ids);
    return seconds;
  }

  return {
    plainLoop: (endpoint) => time('plainLoop', endpoint),
    async pgBoss(endpoint, tuning) {
      await tell('fillQueue', { endpoint: endpoint.id });
      const jobs = await countRows(pool, 'pgboss.job');
      const seconds = await time('startWorkers', endpoint, tuning);
      await untilCount('jobs completed', jobs, () => countRows(pool, `pgboss.job where state = 'completed'`));
      await tell('stopWorkers', {});
      return seconds;
    },
  };
}
