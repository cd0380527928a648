/** Customers who subscribe, leave and ask to be erased, while late notifications about them keep coming. */
import { setTimeout as sleep } from 'node:timers/promises';
import type { Client } from '@temporalio/client';
import { Failure } from '../src/runtime/failure.js';
import type { Random } from '../src/dev/fake-providers/random.js';
import type { Application } from './application.js';
import type { Cluster } from './cluster.js';
import type { Customers, Scripted } from './customers.js';
import type { Erasure, Provider } from './observations.js';
import { providerOf, type RebatePayCustomers } from './rebatepay.js';
import type { Outgoing, Sender } from './sender.js';

/** Each step resolves to false if billhook had not shown its result by the end of the load. */
export interface Leaver {
  account: string;
  subscribe: () => Promise<boolean>;
  end: () => Promise<boolean>;
  /** Asks again until the account is gone from the store, and a restore can no longer bring it back. */
  erase: () => Promise<boolean>;
}

export interface Leavers {
  erasures: Erasure[];
  /** A customer whose steps the caller takes. No notification of theirs is dropped or delayed. */
  create: (provider: Provider) => Leaver;
  /** Starts a customer who takes all the steps in the background. */
  startNext: () => void;
  /** Stops the customers who have not asked to be erased yet, and waits for the others. */
  settled: () => Promise<void>;
}

export interface LeaverOptions {
  cluster: Cluster;
  client: Client;
  customers: Customers;
  rebatePay: RebatePayCustomers;
  sender: Sender;
  application: Application;
  random: Random;
  signal: AbortSignal;
}

/** With this many, each provider has a late notification at both moments, and a customer who comes back. */
export const KINDS_OF_LEAVER = 6;

/** The notification and the erasure each ask Recurly first, so their transactions meet only if the timing varies. */
const LONGEST_HEAD_START_MS = 400;
const GIVE_UP_AFTER_MS = 10 * 60_000;

export function createLeavers(options: LeaverOptions): Leavers {
  const { cluster, client, customers, rebatePay, sender, application, random, signal } = options;
  const erasures: Erasure[] = [];
  const lives: Promise<void>[] = [];
  const loadEnded = new AbortController();
  const duringLoad = AbortSignal.any([signal, loadEnded.signal]);
  let count = 0;

  const scripted = (account: string): Scripted =>
    (providerOf(account) === 'recurly' ? customers : rebatePay).scripted(account);

  /** A busy Temporal puts off deleting histories for minutes, so the run goes on once Temporal has the erasure's copy. */
  async function isKeptForRestore(erasure: string): Promise<boolean> {
    const query = `WorkflowId STARTS_WITH "keep:erasure:${erasure}"`;
    return (await client.connection.withDeadline(Date.now() + 10_000, () => client.workflow.count(query))).count > 0;
  }

  /** Returns false if the request was refused, or was lost in a restore. */
  async function tryErasing(account: string, deadline: number): Promise<boolean> {
    const isNotFound = (error: unknown): boolean => error instanceof Failure && error.code === 'not_found';
    const params = { provider: providerOf(account), code: account };
    let id: string;
    try {
      id = String((await cluster.api().call('DELETE', '/accounts/{provider}/{code}', { params })).erasure?.id);
    } catch (error) {
      // Either an earlier request took effect although its answer was lost, or a restored store lacks the account.
      return isNotFound(error) && (await application.read(account))?.known === false;
    }
    while (Date.now() < deadline) {
      await sleep(2000, undefined, { signal });
      try {
        const { state } = await cluster.api().call('GET', '/erasures/{id}', { params: { id } });
        if (state === 'done' || state === 'refused') return state === 'done';
        if (state === 'clearing' && (await isKeptForRestore(id))) return true;
      } catch (error) {
        if (isNotFound(error)) return false;
      }
    }
    return false;
  }

  function create(provider: Provider, send: (made: Outgoing[]) => unknown, racesErasure: boolean): Leaver {
    // The oracle searches for these codes, so none may be part of another.
    const name = `leaver-${++count}-x`;
    const account = provider === 'rebatepay' ? `cus_${name}` : random() < 0.5 ? `${name}@example.com` : name;
    const headStartMs = random() * LONGEST_HEAD_START_MS;
    const subscription = scripted(account);
    const notifications: string[] = [];

    function noted(made: Outgoing[]): Outgoing[] {
      notifications.push(...made.map(({ id }) => id));
      return made.map((each) => ({ ...each, mayBeErased: true }));
    }

    async function erase(): Promise<boolean> {
      const erasure: Erasure = { account, ...subscription.identifiers(), notifications, late: [], askedAt: Date.now() };
      erasures.push(erasure);
      function sendLate(): void {
        const late = noted(subscription.refund());
        erasure.late.push(...late.map(({ id, type }) => ({ id, type: `${provider}.${type}` })));
        void sender.sendPromptly(late);
      }

      const racing = racesErasure && sleep(headStartMs).then(sendLate);
      const deadline = Date.now() + GIVE_UP_AFTER_MS;
      while (!(await tryErasing(account, deadline))) {
        if (Date.now() > deadline) return false;
        await sleep(2000, undefined, { signal });
      }
      erasure.confirmedAt = Date.now();
      await racing;
      if (!racesErasure) sendLate();
      await application.read(account);
      return true;
    }

    return {
      account,
      erase,
      async subscribe() {
        await sender.sendPromptly(noted(subscription.beforeStart()));
        await sleep(1000, undefined, { signal });
        send(noted(subscription.start()));
        return application.readUntil(account, ({ access }) => access, duringLoad);
      },
      end() {
        send(noted(subscription.end()));
        return application.readUntil(account, ({ subscriptions: [own] }) => own?.status === 'expired', duringLoad);
      },
    };
  }

  async function live(index: number): Promise<void> {
    const leaver = create(index % 2 === 0 ? 'recurly' : 'rebatepay', sender.send, index % 4 < 2);
    const isErased = (await leaver.subscribe()) && (await leaver.end()) && (await leaver.erase());
    const erasure = erasures.find(({ account }) => account === leaver.account);
    if (!isErased || !erasure || index % KINDS_OF_LEAVER < 4) return;

    const again = scripted(leaver.account);
    sender.send(again.start());
    erasure.newSubscription = again.identifiers().subscription;
  }

  return {
    erasures,
    create: (provider) => create(provider, sender.sendPromptly, true),
    startNext() {
      const life = live(lives.length);
      // `settled` reports a failure.
      life.catch(() => undefined);
      lives.push(life);
    },
    async settled() {
      loadEnded.abort();
      await Promise.all(lives);
    },
  };
}
