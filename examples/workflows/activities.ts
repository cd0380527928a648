/** Stand-ins for your mailer and your cloud. Temporal may run an activity twice, so each must be safe to repeat. */
import type { AccessDocument, Subscription } from 'billhook-sdk/workflow';

type Provider = AccessDocument['provider'];
type Debt = NonNullable<Subscription['unpaid']>;

export interface Activities {
  /** ReBate Pay and the app stores name no invoice, so `debts` may be empty. */
  sendReminder: (account: string, debts: Debt[]) => Promise<void>;
  sendTrialReminder: (account: string, endsAt: string) => Promise<void>;
  provisionTenant: (provider: Provider, account: string) => Promise<void>;
  deleteTenant: (provider: Provider, account: string) => Promise<void>;
}

const priceOf = ({ amount, currency }: Debt): string => amount.toLocaleString('en', { style: 'currency', currency });

export function createActivities(
  say: (line: string) => void,
  askBillhook: (provider: Provider, account: string) => Promise<AccessDocument & { stale?: boolean }>,
): Activities {
  const done = (line: string): Promise<void> => Promise.resolve(line).then(say);
  return {
    sendReminder: (account, debts) => done(`Reminded ${account} to pay ${debts.map(priceOf).join(' and ')}`.trim()),
    sendTrialReminder: (account, endsAt) => done(`Told ${account} that its trial ends at ${endsAt}`),
    provisionTenant: (provider, account) => done(`Provisioned ${provider}/${account}`),
    // Deletion cannot be undone, so ask billhook first: the customer may have returned, with the signal on its way.
    async deleteTenant(provider, account) {
      const { access, stale } = await askBillhook(provider, account);
      if (stale) throw new Error('billhook cannot say for sure. Temporal will try again.');
      if (!access) say(`Deleted ${provider}/${account}`);
    },
  };
}
