import { msToNumber } from '@temporalio/common/time';
import { proxyActivities } from '@temporalio/workflow';
import { followAccount, hasAccess, owesNothingItself, type AccessDocument } from 'billhook/workflow';
import type { Activities } from './activities.js';

const { readWaits, sendReminder, sendTrialReminder, provisionTenant, deleteTenant } = proxyActivities<Activities>({
  startToCloseTimeout: '1 minute',
});

/** Started by subscription.past_due. A payment stops the reminders. A child whose parent is invoiced gets none. */
export async function dunning(): Promise<void> {
  await followAccount(async (account) => {
    for (const wait of (await readWaits()).dunning) {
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

/** Started by subscription.started and subscription.reactivated. The reminder moves if the trial's end does. */
export async function trialReminder(): Promise<void> {
  await followAccount(async (account) => {
    const notice = msToNumber((await readWaits()).beforeTrialEnds);
    for (let after = '', endsAt; (endsAt = nextTrialEnd(account.document, after));) {
      const hasMoved = (document: AccessDocument): boolean => nextTrialEnd(document, after) !== endsAt;
      if (await account.until(hasMoved, Date.parse(endsAt) - notice - Date.now())) continue;
      await sendTrialReminder(account.code, endsAt);
      after = endsAt;
    }
  });
}

function nextTrialEnd({ subscriptions }: AccessDocument, after: string): string | undefined {
  const ends = subscriptions.flatMap(({ status, trialEndsAt }) => (status === 'trialing' ? (trialEndsAt ?? []) : []));
  return ends.filter((endsAt) => endsAt > after).sort()[0];
}

/** Started by access.changed and subscription.expired. A pause or a debt deletes nothing. */
export async function tenant(): Promise<void> {
  await followAccount(async (account) => {
    if (hasLeft(account.document)) {
      const { beforeDeletion } = await readWaits();
      if (!(await account.until((document) => !hasLeft(document), beforeDeletion)))
        return deleteTenant(account.provider, account.code);
    }
    if (hasAccess(account.document)) await provisionTenant(account.provider, account.code);
  });
}

function hasLeft({ access, subscriptions }: AccessDocument): boolean {
  return !access && subscriptions.every(({ status }) => status === 'expired');
}
