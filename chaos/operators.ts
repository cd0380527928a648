/** Operators who grant, block, clear and make deals, and try again until billhook confirms it. */
import { setTimeout as sleep } from 'node:timers/promises';
import { pick, type Random } from '../src/dev/fake-providers/random.js';
import type { Cluster } from './cluster.js';
import type { DealRequest, OverrideRequest } from './observations.js';
import { providerOf } from './rebatepay.js';

export interface Operators {
  requests: OverrideRequest[];
  deals: DealRequest[];
  /** Makes the next change, to one of these accounts or to one with no subscription. */
  act: (accounts: string[]) => void;
  /** `seconds` is how long a lapsing override lasts. */
  change: (account: string, action: Action, seconds: number) => void;
  /** Makes the next change of a deal, for one of these accounts. */
  deal: (accounts: string[]) => void;
  changeDeal: (account: string, name: string, action: DealAction, seconds: number) => void;
  /** Runs `work` once the changes so far are confirmed. Later changes wait until it has ended. */
  pauseFor: <Result>(work: () => Promise<Result>) => Promise<Result>;
  /** Resolves once every change is confirmed, and every override and deal with an end has reached it. */
  settled: () => Promise<void>;
}

const ACTIONS = ['grant', 'lapsing block', 'block', 'clear', 'lapsing grant'] as const;
type Action = (typeof ACTIONS)[number];
export const KINDS_OF_OVERRIDE = ACTIONS.length;

const DEAL_ACTIONS = ['deal', 'lapsing deal', 'unset'] as const;
type DealAction = (typeof DEAL_ACTIONS)[number];
/** The features files give `reports` to some plans, and do not know `projects`. */
const FEATURES = ['reports', 'projects'];

const GIVE_UP_AFTER_MS = 5 * 60_000;

export function createOperators(cluster: Cluster, random: Random, signal: AbortSignal): Operators {
  const requests: OverrideRequest[] = [];
  const overridden: string[] = [];
  const deals: DealRequest[] = [];
  const dealtWith: { account: string; name: string }[] = [];
  /** One account's changes are made one after another. */
  const queues = new Map<string, Promise<void>>();
  let paused: Promise<unknown> = Promise.resolve();

  async function request(account: string, action: Action, seconds: number): Promise<void> {
    const params = { provider: providerOf(account), code: account };
    const access = action.endsWith('grant');
    const until = endOf(action, seconds);
    const override = { access, plan: access ? 'granted' : null, until, reason: `${action} ${requests.length + 1}` };
    const asked: OverrideRequest = { account, override: action === 'clear' ? null : override, askedAt: Date.now() };
    requests.push(asked);

    const path = '/accounts/{provider}/{code}/override';
    if (asked.override) await cluster.api().call('PUT', path, { params, body: { ...override, actor: 'chaos' } });
    else await cluster.api().call('DELETE', path, { params, body: {} });
    asked.confirmedAt = Date.now();
  }

  async function requestDeal(account: string, name: string, action: DealAction, seconds: number): Promise<void> {
    const params = { provider: providerOf(account), code: account, name };
    const number = deals.length + 1;
    const deal = { value: number, until: endOf(action, seconds), reason: `${action} ${number}` };
    const asked: DealRequest = { account, name, deal: action === 'unset' ? null : deal, askedAt: Date.now() };
    deals.push(asked);

    const path = '/accounts/{provider}/{code}/features/{name}';
    if (asked.deal) await cluster.api().call('PUT', path, { params, body: { ...deal, actor: 'chaos' } });
    else await cluster.api().call('DELETE', path, { params, body: {} });
    asked.confirmedAt = Date.now();
  }

  async function untilConfirmed(ask: () => Promise<void>): Promise<void> {
    for (const deadline = Date.now() + GIVE_UP_AFTER_MS; ;) {
      try {
        await ask();
        return;
      } catch (error) {
        if (Date.now() > deadline) throw error;
        await sleep(2000, undefined, { signal });
      }
    }
  }

  function enqueue(account: string, ask: () => Promise<void>): void {
    const earlier = Promise.all([queues.get(account), paused]);
    const confirmed = earlier.then(() => untilConfirmed(ask));
    // `settled` reports it.
    confirmed.catch(() => undefined);
    queues.set(account, confirmed);
  }

  const change: Operators['change'] = (account, action, seconds) =>
    enqueue(account, () => request(account, action, seconds));
  const changeDeal: Operators['changeDeal'] = (account, name, action, seconds) =>
    enqueue(account, () => requestDeal(account, name, action, seconds));

  return {
    requests,
    deals,
    change,
    changeDeal,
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
    deal(accounts) {
      const action = DEAL_ACTIONS[dealtWith.length % DEAL_ACTIONS.length] ?? 'deal';
      // Some accounts get a deal beside their override, or a second deal, so that they have several ends to wait for.
      const busy = [...overridden, ...dealtWith.map(({ account }) => account)].filter((each) =>
        accounts.includes(each),
      );
      const account = pick(busy.length > 0 && random() < 0.5 ? busy : accounts, random);
      // An unset follows the last deal that has no end.
      const target = (action === 'unset' ? dealtWith.at(-2) : undefined) ?? { account, name: pick(FEATURES, random) };
      dealtWith.push(target);
      changeDeal(target.account, target.name, action, 4 + Math.floor(random() * 10));
    },
    async settled() {
      await Promise.all(queues.values());
      const made = [...requests.map(({ override }) => override), ...deals.map(({ deal }) => deal)];
      const ends = made.map((each) => (each?.until ? Date.parse(each.until) : 0));
      await sleep(Math.max(Date.now(), ...ends) - Date.now() + 1, undefined, { signal });
    },
  };
}

function endOf(action: Action | DealAction, seconds: number): string | null {
  return action.startsWith('lapsing') ? new Date(Math.ceil(Date.now() / 1000 + seconds) * 1000).toISOString() : null;
}
