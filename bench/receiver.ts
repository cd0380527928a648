/** Starts the receiver in a process of its own, and reads its inboxes. */
import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { call, untilCount } from './load.js';
import type { InboxReport, InboxSettings } from './receiver-process.js';
import type { Rig } from './rig.js';
import { startScript } from './script.js';
import type { Target } from './signing.js';

/** Every read of an inbox throws if the inbox has had a request with a bad signature. */
export interface Inbox {
  url: string;
  /** Sets the secret that events must be signed with, or makes one. */
  expect: (secret?: string) => Promise<Target>;
  setHanging: (hangs: boolean) => Promise<unknown>;
  report: () => Promise<InboxReport>;
  /** Waits for that many distinct events, and returns when the last one arrived, by `clock`. */
  untilReceived: (events: number) => Promise<number>;
  /** Waits for the account's first event, and returns when it arrived. */
  untilToldOf: (account: string) => Promise<number>;
  /** Checks that exactly these events have arrived. */
  assertHolds: (ids: string[]) => Promise<void>;
}

export interface Receiver {
  newInbox: () => Inbox;
}

export async function startReceiver({ supervisor }: Rig): Promise<Receiver> {
  const { url } = await supervisor.manage(
    () => startScript('receiver-process.ts', {}),
    ({ stop }) => stop(),
  );
  let inboxes = 0;
  return { newInbox: () => inboxAt(`${url}/inbox-${++inboxes}`) };
}

function inboxAt(url: string): Inbox {
  const set = (settings: InboxSettings): Promise<unknown> => call(url, { method: 'PUT' }, JSON.stringify(settings));
  async function read(query = ''): Promise<InboxReport> {
    const report = JSON.parse((await call(url + query, {})).body) as InboxReport;
    assert.equal(report.badSignatures, 0, `${report.badSignatures} requests had a bad signature.`);
    return report;
  }

  return {
    url,
    async expect(secret = `whsec_${randomBytes(32).toString('base64')}`) {
      await set({ secret });
      return { url, secret };
    },
    setHanging: (hangs) => set({ hangs }),
    report: () => read(),
    async untilReceived(events) {
      await untilCount('events received', events, async () => (await read()).events);
      return (await read()).arrivedAt ?? NaN;
    },
    async untilToldOf(account) {
      const arrival = async (): Promise<number | undefined> => (await read(`?account=${account}`)).arrivedAt;
      await untilCount(`events about ${account}`, 1, async () => ((await arrival()) ? 1 : 0));
      return (await arrival()) ?? NaN;
    },
    async assertHolds(ids) {
      const arrived = new Set((await read('?ids')).ids);
      const missing = ids.filter((id) => !arrived.delete(id)).length;
      assert.ok(missing + arrived.size === 0, `${missing} events did not arrive, and ${arrived.size} others did.`);
    },
  };
}
