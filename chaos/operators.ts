/** Operators who grant, block and clear, and try again until billhook confirms it. */
import { setTimeout as sleep } from 'node:timers/promises';
import { pick, type Random } from '../src/dev/fake-providers/random.js';
import type { Cluster } from './cluster.js';
import type { OverrideRequest } from './observations.js';
import { providerOf } from './rebatepay.js';

export interface Operators {
  requests: OverrideRequest[];
  /** Makes the next change, to one of these accounts or to one with no subscription. */
  act: (accounts: string[]) => void;
  /** `seconds` is how long a lapsing override lasts. */
  change: (account: string, action: Action, seconds: number) => void;
  /** Runs `work` once the changes so far are confirmed. Later changes wait until it has ended. */
  pauseFor: <Result>(work: () => Promise<Result>) => Promise<Result>;
  /** Resolves once every change is confirmed, and every override with an end has reached it. */
  settled: () => Promise<void>;
}

const ACTIONS = ['grant', 'lapsing block', 'block', 'clear', 'lapsing grant'] as const;
type Action = (typeof ACTIONS)[number];
export const KINDS_OF_OVERRIDE = ACTIONS.length;

const GIVE_UP_AFTER_MS = 5 * 60_000;

export function createOperators(cluster: Cluster, random: Random, signal: AbortSignal): Operators {
  const requests: OverrideRequest[] = [];
  const overridden: string[] = [];
  /** One account's changes are made one after another. */
  const queues = new Map<string, Promise<void>>();
  let paused: Promise<unknown> = Promise.resolve();

  async function request(account: string, action: Action, seconds: number): Promise<void> {
    const params = { provider: providerOf(account), code: account };
    const access = action.endsWith('grant');
    const end = new Date(Math.ceil(Date.now() / 1000 + seconds) * 1000);
    const until = action.startsWith('lapsing') ? end.toISOString() : null;
    const override = { access, plan: access ? 'granted' : null, until, reason: `${action} ${requests.length + 1}` };
    const asked: OverrideRequest = { account, override: action === 'clear' ? null : override, askedAt: Date.now() };
    requests.push(asked);

    const path = '/accounts/{provider}/{code}/override';
    if (asked.override) await cluster.api().call('PUT', path, { params, body: { ...override, actor: 'chaos' } });
    else await cluster.api().call('DELETE', path, { params, body: {} });
    asked.confirmedAt = Date.now();
  }

  async function requestUntilConfirmed(account: string, action: Action, seconds: number): Promise<void> {
    for (const deadline = Date.now() + GIVE_UP_AFTER_MS; ;) {
      try {
        await request(account, action, seconds);
        return;
      } catch (error) {
        if (Date.now() > deadline) throw error;
        await sleep(2000, undefined, { signal });
      }
    }
  }

  function change(account: string, action: Action, seconds: number): void {
    const earlier = Promise.all([queues.get(account), paused]);
    const confirmed = earlier.then(() => requestUntilConfirmed(account, action, seconds));
    // `settled` reports it.
    confirmed.catch(() => undefined);
    queues.set(account, confirmed);
  }

  return {
    requests,
    change,
    pauseFor(work) {
      const result = Promise.all(queues.values()).then(work);
      paused = result;
      return result;
    },
    act(accounts) {
      const action = ACTIONS[overridden.length % ACTIONS.length] ?? 'grant';
      const fresh = random() < 0.2 ? `partner-${overridden.length}` : pick(accounts, random);
      const again = overridden.length > 0 && random() < 0.3 ? pick(overridden, random) : fresh;
      // A clear follows the last grant or block that has no end.
      const account = action === 'clear' ? String(overridden.at(pick([-1, -3], random))) : again;
      const seconds = 4 + Math.floor(random() * 10);
      overridden.push(account);
      change(account, action, seconds);
    },
    async settled() {
      await Promise.all(queues.values());
      const ends = requests.map(({ override }) => (override?.until ? Date.parse(override.until) : 0));
      await sleep(Math.max(Date.now(), ...ends) - Date.now() + 1, undefined, { signal });
    },
  };
}
