import assert from 'node:assert/strict';
import { signals, type LifecycleStatus } from 'billhook-sdk/messages';
import { followAccount, hasAccess } from 'billhook-sdk/workflow';

assert.equal(signals.cancel.name, 'cancel');

export function mistakes(status: LifecycleStatus): Promise<void> {
  // @ts-expect-error There is no such status.
  void (status.subscription?.status === 'overdue');
  return followAccount(async (account) => {
    await account.until(hasAccess, '3 days');
    // @ts-expect-error That is no duration.
    await account.until(hasAccess, 'soon');
  });
}
