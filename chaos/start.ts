/** Starts billhook, and everyone who has dealings with it. */
import type { Client } from '@temporalio/client';
import { createRandom, type Random } from '../src/dev/fake-providers/random.js';
import { startReceiver, type Receiver } from '../src/dev/fake-providers/receiver.js';
import { startRecurlySimulator } from '../src/dev/fake-providers/recurly/simulator.js';
import { connectTemporal } from '../src/temporal/connect.js';
import { createApplication, type Application, type Phase } from './application.js';
import { followBacklog, type Backlog } from './backlog.js';
import { startCluster, type Cluster, type ClusterOptions } from './cluster.js';
import { createCustomers, type Customers } from './customers.js';
import { applyFeatures, FIRST_FILE } from './features.js';
import { startFollowers } from './followers.js';
import { createLeavers, type Leavers } from './leavers.js';
import { misbehave, type Misbehavior } from './misbehavior.js';
import type { AppliedFeatures } from './observations.js';
import { createOperators, type Operators } from './operators.js';
import { createRebatePayCustomers, type RebatePayCustomers } from './rebatepay.js';
import { createSender, type Sender } from './sender.js';
import { createTerminator, type Terminator } from './terminations.js';

export type RunOptions = Omit<ClusterOptions, 'simulator'> & { signal: AbortSignal };

export interface Parts {
  installedAt: number;
  cluster: Cluster;
  client: Client;
  receiver: Receiver;
  customers: Customers;
  rebatePay: RebatePayCustomers;
  leavers: Leavers;
  operators: Operators;
  features: AppliedFeatures[];
  application: Application;
  phase: Phase;
  sender: Sender;
  backlog: Backlog;
  misbehavior: Misbehavior;
  terminator: Terminator;
  /** Each part has its own random numbers, so that the timing of one never shifts another's. */
  newRandom: () => Random;
}

export async function startParts(seed: number, options: RunOptions): Promise<Parts> {
  const { onStop, signal, say } = options;
  const seeds = createRandom(seed);
  const newRandom = (): Random => createRandom(seeds() * 2 ** 32);

  const simulator = await startRecurlySimulator({ allowance: 100_000 });
  onStop(simulator.close);
  const receiver = await startReceiver();
  onStop(receiver.close);
  const customers = createCustomers(simulator.site, newRandom());
  const misbehavior = misbehave(simulator, receiver, newRandom());
  const installedAt = Date.now();

  say('Starting PostgreSQL, Temporal, an ingress, an API and two workers');
  const cluster = await startCluster({ ...options, simulator });
  const endpoint = { url: receiver.url, events: ['*'] };
  receiver.secret = String((await cluster.api().call('POST', '/endpoints', { body: endpoint })).secret);
  const features = [await applyFeatures(cluster, FIRST_FILE)];
  const { client, close } = await connectTemporal({ address: cluster.temporalAddress }, 'billhook');
  onStop(close);
  onStop(await startFollowers(cluster));

  const backlog = followBacklog(cluster);
  const rebatePay = createRebatePayCustomers(newRandom());
  const operators = createOperators(cluster, newRandom(), signal);
  const sender = createSender({ post: cluster.post, onDue: backlog.add, random: newRandom(), signal });
  const phase = { isImporting: true, isRecovering: false };
  const application = createApplication(cluster, phase, newRandom());
  return {
    ...{ installedAt, cluster, client, receiver, customers, backlog, misbehavior, newRandom },
    ...{ rebatePay, operators, features, sender, phase, application },
    leavers: createLeavers({ cluster, client, customers, rebatePay, sender, application, random: newRandom(), signal }),
    terminator: createTerminator(client, cluster, backlog, say),
  };
}
