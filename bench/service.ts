/** billhook with all three roles running, on a quiet site that has one customer. */
import { setTimeout as sleep } from 'node:timers/promises';
import type { Process } from '../chaos/process.js';
import type { RecurlyNotification } from '../src/dev/fake-providers/recurly/simulator.js';
import { deployBillhook, PRODUCTION_RATE_LIMIT, type Api, type BillhookDeployment, type Variant } from './billhook.js';
import { paying } from './customers.js';
import type { Endpoint } from './endpoint.js';
import { importAndStartWorkflows } from './import.js';
import { clock, postAll } from './load.js';
import type { Receiver } from './receiver.js';
import type { Rig } from './rig.js';

/** Long enough for a notification's workflows to finish, so that they do not delay the next one. */
export const PAUSE_MS = 1000;

export interface Host {
  rig: Rig;
  receiver: () => Promise<Receiver>;
}

export interface Service extends BillhookDeployment {
  api: Api;
  ingress: Process & { url: string };
  worker: Process;
  receiver: Receiver;
  stop: () => Promise<unknown>;
}

export async function startService(host: Host, name: string, variant?: Variant): Promise<Service> {
  const deployment = await deployBillhook(host.rig, name, PRODUCTION_RATE_LIMIT, paying(1), variant);
  const [{ worker }, api, ingress, receiver] = await Promise.all([
    importAndStartWorkflows(deployment),
    deployment.startApi(),
    deployment.startIngress(),
    host.receiver(),
  ]);
  const stop = (): Promise<unknown> => Promise.all([worker.stop(), api.stop(), ingress.stop()]);
  return { ...deployment, api, ingress, worker, receiver, stop };
}

/** Posts a new account's notification, and returns the seconds until the endpoint had an event about the account. */
export async function timeToEvent(
  { ingress, env }: Service,
  { inbox }: Endpoint,
  account: string,
  notifications: RecurlyNotification[],
): Promise<number> {
  const began = clock();
  await postAll(ingress.url, env.RECURLY_WEBHOOK_SECRET, notifications);
  const seconds = (await inbox.untilToldOf(account)) - began;
  await sleep(PAUSE_MS);
  return seconds;
}

let signups = 0;

/** The seconds from the POST of a signup's `subscription.created` until the endpoint has its `access.changed`. */
export function timeSignup(service: Service, endpoint: Endpoint): Promise<number> {
  const { site } = service.simulator;
  const account = `signup-${++signups}`;
  site.subscribe({ account });
  const created = site.takeNotifications().filter(({ type }) => type === 'subscription.created');
  return timeToEvent(service, endpoint, account, created);
}
