/** Follows how far billhook is behind, so that the load keeps it busy without burying it. */
import type { Item } from '../src/server/api/client.js';
import type { Cluster } from './cluster.js';

export interface Backlog {
  add: (id: string) => void;
  /** Asks the API which of them are done. */
  update: (isAcknowledged: (id: string) => boolean) => Promise<void>;
  hasRoom: () => boolean;
  /** While this is set, there is room for only a few, so that billhook handles each notification quickly. */
  isKeptSmall: boolean;
  /** Stops waiting for those so far, which may have been lost. */
  clear: () => void;
  /** The latest notifications that are in the store and not done. */
  pending: Item<'/notifications'>[];
  /** The most that were ever acknowledged and not done. */
  largest: number;
}

/** Older ones count for less: most are waiting out a time-out, which keeps nothing busy. */
const MOST = { recent: 25, inAll: 50, whileKeptSmall: 3 };
const RECENT_MS = 10_000;

export function followBacklog(cluster: Cluster): Backlog {
  const open = new Map<string, { dueAt: number; wasListed: boolean }>();
  const recent = (): number => [...open.values()].filter(({ dueAt }) => dueAt > Date.now() - RECENT_MS).length;
  const backlog: Backlog = {
    pending: [],
    largest: 0,
    isKeptSmall: false,
    add: (id) => void open.set(id, { dueAt: Date.now(), wasListed: false }),
    clear: () => open.clear(),
    hasRoom: () => open.size < (backlog.isKeptSmall ? MOST.whileKeptSmall : MOST.inAll) && recent() < MOST.recent,
    async update(isAcknowledged) {
      const { data } = await cluster.api().call('GET', '/notifications', { query: { limit: 300 } });
      backlog.pending = data.filter(({ state }) => state === 'pending');
      for (const [id, entry] of open) {
        const record = data.find((each) => each.id.includes(id));
        if (record ? record.state !== 'pending' : entry.wasListed) open.delete(id);
        entry.wasListed = Boolean(record);
      }
      backlog.largest = Math.max(backlog.largest, [...open.keys()].filter(isAcknowledged).length);
    },
  };
  return backlog;
}
