import { condition, continueAsNew, setCurrentDetails, setHandler } from '@temporalio/workflow';
import { historyIsLong } from './history.js';
import { asText } from './markdown.js';
import { recheckSignal, type AccountRef } from './messages.js';
import { settleOverride } from './proxies.js';

/** Waits for the next end of an account's override or custom features, for as long as the store has one. */
export async function holdOverride(account: AccountRef): Promise<void> {
  let mustRecheck = false;
  const isAsked = (): boolean => mustRecheck;
  setHandler(recheckSignal, () => {
    mustRecheck = true;
  });

  while (!historyIsLong()) {
    mustRecheck = false;
    const { lapsing } = await settleOverride('Record what has lapsed, and find the next end', account);
    setCurrentDetails(lapsing ? `**${asText(lapsing.summary)}.**` : 'Nothing is waiting to lapse.');

    if (lapsing) await condition(isAsked, lapsing.inMs, { summary: asText(lapsing.summary) });
    else if (!isAsked()) return;
  }
  // The next run begins by reading the store, so a signal that this run has not handled is not lost.
  return continueAsNew<typeof holdOverride>(account);
}
