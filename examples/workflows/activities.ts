/** Stand-ins for your mailer and your cloud. Temporal may run an activity twice, so each must be safe to repeat. */
import type { Duration } from '@temporalio/common';

export interface Waits {
  /** Before each reminder. */
  dunning: Duration[];
  beforeTrialEnds: Duration;
  beforeDeletion: Duration;
}

export interface Activities {
  /** An activity, since a workflow cannot read settings and must replay with those that it began with. */
  readWaits: () => Promise<Waits>;
  sendReminder: (account: string) => Promise<void>;
  sendTrialReminder: (account: string, endsAt: string) => Promise<void>;
  provisionTenant: (account: string) => Promise<void>;
  deleteTenant: (account: string) => Promise<void>;
}

const WAITS: Waits = { dunning: ['1 day', '3 days', '3 days'], beforeTrialEnds: '3 days', beforeDeletion: '30 days' };

export function createActivities(waits: Partial<Waits>, say: (line: string) => void): Activities {
  const done = (line: string): Promise<void> => Promise.resolve(say(line));
  return {
    readWaits: () => Promise.resolve({ ...WAITS, ...waits }),
    sendReminder: (account) => done(`Reminded ${account} to pay`),
    sendTrialReminder: (account, endsAt) => done(`Told ${account} that its trial ends at ${endsAt}`),
    provisionTenant: (account) => done(`Provisioned ${account}`),
    deleteTenant: (account) => done(`Deleted ${account}`),
  };
}
