/** Plays the user's steps and the passing of time, one at a time, through the real ingress. */
import type { Simulation } from '../../server/api/simulation.js';
import { SECOND } from '../../billing/time.js';
import type { Backend } from '../../server/backends.js';
import type { RecurlyNotification } from '../fake-providers/recurly/records.js';
import type { WebhookResponse } from '../fake-providers/post.js';
import type { Site } from '../fake-providers/recurly/site.js';
import { playDeadlines, wholeSecond, type Deadlines, type SimulatedClock } from './clock.js';
import { deadlinesOf, untilAttempted, untilHandled, wakeWhatIsDue } from './follow.js';
import { forgetCustomers } from './forget.js';
import { takeStep } from './steps.js';
import { UserWorkflows } from './user-workflows.js';

export interface Running {
  backend: Backend;
  /** Resolves once every notification has had a 200. */
  send: (notifications: RecurlyNotification[]) => Promise<WebhookResponse[]>;
}

export interface PlayedSimulation extends Simulation {
  /** Plays the deadlines that real time has reached. It waits for no workflow, so a stuck one holds up no command. */
  keepTime: () => Promise<void>;
}

const IDLE_WORKFLOWS_READ_EVERY = 5 * SECOND;
const HEARS_OF_RESET_WITHIN = 10 * SECOND;

/** `started` is a promise because the service needs the simulation to start, and the simulation needs the service. */
export function createSimulation(site: Site, clock: SimulatedClock, started: Promise<Running>): PlayedSimulation {
  const workflows = new UserWorkflows();
  let last: Promise<unknown> = started.then(({ backend }) => {
    clock.onWorkflowReached = (namespace, workflowId) => workflows.follow(backend.client, namespace, workflowId);
  });
  function inTurn<Result>(work: (running: Running) => Promise<Result>): Promise<Result> {
    const result = last.then(async () => work(await started));
    last = result.catch(() => undefined);
    return result;
  }

  let givenUpTo = 0;
  async function untilDelivered(backend: Backend): Promise<void> {
    givenUpTo = await untilAttempted(backend, givenUpTo);
  }
  const settle = ({ backend }: Running, withinMs?: number): Promise<void> =>
    workflows.settle(() => untilDelivered(backend), withinMs);

  /** The site's clock stands still meanwhile, so that its records have the time that is being played. */
  async function changeSite({ backend, send }: Running, change: () => void): Promise<void> {
    site.setClock(Math.floor(clock.playedTo / SECOND));
    try {
      change();
    } finally {
      site.setClock(null);
    }
    await untilHandled(backend, await send(site.takeNotifications()));
  }

  /** A workflow's deadline goes last, so that the workflow knows of a renewal or a payment at that same moment. */
  function sources(running: Running, afterEach: () => Promise<unknown>): Deadlines[] {
    const { backend } = running;
    const all: Deadlines[] = [
      { next: () => site.nextDeadline() * SECOND, play: () => changeSite(running, site.tick) },
      {
        next: async () => Math.min(...(await deadlinesOf(backend)).map(({ at }) => at)),
        play: (at) => wakeWhatIsDue(backend, at),
      },
      { next: () => workflows.nextDeadline(), play: (at) => workflows.wakeThoseDue(at) },
    ];
    return all.map(({ next, play }) => ({
      next,
      async play(at) {
        await play(at);
        await afterEach();
      },
    }));
  }

  /** Work from before the command, such as a grant's events, is finished before the clock moves. */
  async function moveOn(running: Running, ms: number): Promise<number> {
    workflows.expireReadings(0);
    await settle(running);
    const settled = (): Promise<void> => settle(running);
    return playDeadlines(clock, ms, sources(running, settled));
  }

  let isFirstReset = true;
  return {
    clock,
    accounts: () => site.accountCodes(),
    take: (account, step) =>
      inTurn(async (running) => {
        await moveOn(running, 0);
        await changeSite(running, () => takeStep(site, account, step));
        await settle(running);
        return { warnings: workflows.takeWarnings() };
      }),

    advance: (ms) =>
      inTurn(async (running) => {
        const remainingMs = await moveOn(running, ms);
        if (remainingMs === 0) {
          await workflows.tellAllTheTime(clock.playedTo);
          await settle(running);
        }
        return { remainingMs, warnings: workflows.takeWarnings() };
      }),

    keepTime: () =>
      inTurn(async (running) => {
        workflows.expireReadings(IDLE_WORKFLOWS_READ_EVERY);
        await workflows.read();
        const delivered = (): Promise<void> => untilDelivered(running.backend);
        await playDeadlines(clock, 0, sources(running, delivered));
      }),

    reset: () =>
      inTurn(async (running) => {
        if (isFirstReset) await workflows.followEarlierRuns(running.backend);
        isFirstReset = false;
        site.clearTestData();
        Object.assign(clock, { aheadMs: 0, playedTo: wholeSecond(Date.now()) });
        await forgetCustomers(running.backend);
        workflows.expireReadings(0);
        // A reset is the way out of a stuck workflow, so it goes on if the workflows do not settle.
        await settle(running, HEARS_OF_RESET_WITHIN).catch(() => undefined);
        await workflows.terminateAtReset();
        workflows.takeWarnings();
      }),
  };
}
