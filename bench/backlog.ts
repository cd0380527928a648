/** A surge that queues while Recurly fails, and a signup that is made while it clears. */
import { setTimeout as sleep } from 'node:timers/promises';
import type { Fault } from '../src/dev/fake-providers/recurly/simulator.js';
import { accessPath, replyOf, type BillhookDeployment } from './billhook.js';
import { untilCommitted } from './deployment.js';
import { postAll, secondsOf, untilCount } from './load.js';
import type { Surge, SurgeOptions } from './surge.js';

interface BacklogOptions {
  title: string;
  deployment: BillhookDeployment;
  /** Recurly fails this way until every notification is acknowledged, and for at least `leastSeconds`. */
  fault: Fault;
  leastSeconds: number;
}

export interface Backlog extends Surge {
  outageSeconds: number;
  /** From the outage's end until the last notification is committed. */
  clearingSeconds: number;
  signupSeconds: number;
}

export async function runBacklog(
  run: (options: SurgeOptions) => Promise<Surge>,
  { title, deployment, fault, leastSeconds }: BacklogOptions,
): Promise<Backlog> {
  const { simulator, env } = deployment;
  const api = await deployment.startApi();
  let [beganAt, endedAt, signupSeconds] = [0, 0, 0];

  async function around(postRenewals: () => Promise<number>, ingressUrl: string): Promise<number> {
    simulator.intercept(() => fault);
    beganAt = Date.now();
    const [queued] = await Promise.all([postRenewals(), sleep(leastSeconds * 1000)]);
    simulator.intercept(undefined);
    endedAt = Date.now();

    // Wait for the backlog to start moving. Before that, it could be waiting to retry, and would not delay the signup.
    await untilCommitted(deployment, queued / 10);
    simulator.site.subscribe({ account: 'signup' });
    const signup = simulator.site.takeNotifications();
    signupSeconds = await secondsOf(async () => {
      await postAll(ingressUrl, env.RECURLY_WEBHOOK_SECRET, signup);
      await untilCount('signups with access', 1, async () =>
        Number(replyOf(await api.ask(accessPath('signup'))).access),
      );
    });
    return queued + signup.length;
  }

  const surge = await run({ title, deployment, around });
  await api.stop();
  return {
    ...surge,
    outageSeconds: (endedAt - beganAt) / 1000,
    clearingSeconds: (surge.committedAt - endedAt) / 1000,
    signupSeconds,
  };
}
