import { proxyActivities } from '@temporalio/workflow';
import { followAccount, hasAccess, owesNothingItself, type AccessDocument } from 'billhook-sdk/workflow';
import type { Activities } from './activities.js';

const { sendReminder, sendTrialReminder, provisionTenant, deleteTenant } = proxyActivities<Activities>({
  startToCloseTimeout: '1 minute',
});

const THREE_DAYS = 3 * 24 * 60 * 60 * 1000;

/** Started by subscription.past_due. A payment stops the reminders. A child whose parent is invoiced gets none. */
export async function dunning(): Promise<void> {
  await followAccount(async (account) => {
    for (const wait of ['1 day', '3 days', '3 days'] as const) {
      if (await account.until(owesNothingItself, wait)) return;
      // Read the debts after the wait, since a part payment during it changes the amount.
      const debts = account.document.subscriptions.flatMap(({ unpaid }) => unpaid ?? []);
      await sendReminder(
        account.code,
        debts.filter(({ payer }) => !payer),
      );
    }
  });
}

/**
 * Started by subscription.started and subscription.reactivated. Sends one reminder for each trial, three days before it
 * ends. The reminder moves if the trial's end does, and a trial that is extended after its reminder gets another.
 */
export async function trialReminder(): Promise<void> {
  const reminded: number[] = [];
  await followAccount(async (account) => {
    const nextEnd = (document: AccessDocument): number | undefined =>
      trialEnds(document).find((end) => end > account.now() && !reminded.includes(end));

    for (;;) {
      const end = nextEnd(account.document);
      const hasChanged = (document: AccessDocument): boolean => nextEnd(document) !== end;
      if (end === undefined) {
        // Stay open until the reminded trials are over. A new run would not know of the reminders, and would repeat them.
        if (!(await account.until(hasChanged, new Date(Math.max(0, ...reminded))))) return;
      } else if (!(await account.until(hasChanged, new Date(end - THREE_DAYS)))) {
        await sendTrialReminder(account.code, new Date(end).toISOString());
        reminded.push(end);
      }
    }
  });
}

function trialEnds({ subscriptions }: AccessDocument): number[] {
  return subscriptions
    .flatMap(({ status, trialEndsAt }) => (status === 'trialing' && trialEndsAt ? Date.parse(trialEndsAt) : []))
    .sort((a, b) => a - b);
}

/** Started by access.changed and subscription.expired. A pause or a debt deletes nothing. */
export async function tenant(): Promise<void> {
  await followAccount(async (account) => {
    const isKept = await account.until((document) => !hasLeft(document), '30 days');
    if (!isKept) await deleteTenant(account.provider, account.code);
    else if (hasAccess(account.document)) await provisionTenant(account.provider, account.code);
  });
}

function hasLeft({ access, subscriptions }: AccessDocument): boolean {
  return !access && subscriptions.every(({ status }) => status === 'expired');
}
