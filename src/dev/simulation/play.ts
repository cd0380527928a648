/** Plays the user's steps and the passing of time, one at a time, through the real ingress. */
import type { Simulation } from '../../server/api/simulation.js';
import { billingTime, SECOND, type Clock } from '../../billing/time.js';
import type { Backend } from '../../server/backends.js';
import type { RecurlyNotification } from '../fake-providers/recurly/records.js';
import type { WebhookResponse } from '../fake-providers/post.js';
import type { Site } from '../fake-providers/recurly/site.js';
import { deadlinesOf, untilAttempted, untilHandled, wakeWhatIsDue } from './follow.js';
import { forgetCustomers } from './forget.js';
import { takeStep } from './steps.js';

export interface Running {
  backend: Backend;
  /** Resolves once every notification has had a 200. */
  send: (notifications: RecurlyNotification[]) => Promise<WebhookResponse[]>;
}

const LONGEST_ADVANCE = 10 * SECOND;

/** `started` is a promise because the service needs the simulation to start, and the simulation needs the service. */
export function createSimulation(site: Site, clock: Clock, started: Promise<Running>): Simulation {
  let last: Promise<unknown> = started;
  function inTurn<Result>(work: (running: Running) => Promise<Result>): Promise<Result> {
    const result = last.then(async () => work(await started));
    last = result.catch(() => undefined);
    return result;
  }

  async function playWhatIsDue({ backend, send }: Running): Promise<void> {
    site.tick();
    const responses = await send(site.takeNotifications());
    await untilHandled(backend, responses);
    if ((await wakeWhatIsDue(backend, clock)) || responses.length > 0) await untilAttempted(backend);
  }

  return {
    clock,
    accounts: () => site.accountCodes(),
    take: (account, step) =>
      inTurn(async (running) => {
        await playWhatIsDue(running);
        takeStep(site, account, step);
        await playWhatIsDue(running);
      }),

    // Stop at each deadline, so that billhook sees every state in turn, as it would in real time.
    advance: (ms) =>
      inTurn(async (running) => {
        const [wanted, stopAt] = [clock.aheadMs + ms, Date.now() + LONGEST_ADVANCE];
        do {
          const deadlines = (await deadlinesOf(running.backend)).map(({ at }) => at);
          const untilNext = Math.min(site.nextDeadline() * SECOND, ...deadlines) - billingTime(Date.now(), clock);
          clock.aheadMs = Math.min(clock.aheadMs + Math.max(untilNext, 0), wanted);
          await playWhatIsDue(running);
        } while (clock.aheadMs < wanted && Date.now() < stopAt);
        return wanted - clock.aheadMs;
      }),

    reset: () =>
      inTurn(async ({ backend }) => {
        site.clearTestData();
        clock.aheadMs = 0;
        await forgetCustomers(backend);
        await untilAttempted(backend);
      }),
  };
}
