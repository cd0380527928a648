import { allHandlersFinished, condition, setCurrentDetails, setHandler } from '@temporalio/workflow';
import { asText } from './markdown.js';
import { overrideUpdate, type AccountRef, type OverrideChange } from './messages.js';
import { settleOverride, startDeliveries } from './proxies.js';

/** Applies an account's overrides in the order asked, and stays until the last one lapses. */
export async function holdOverride(account: AccountRef): Promise<void> {
  const changes: OverrideChange[] = [];
  const isAsked = (): boolean => changes.length > 0;

  setHandler(overrideUpdate, async (change) => {
    changes.push(change);
    await condition(() => !changes.includes(change));
    return undefined;
  });

  for (;;) {
    const [change = null] = changes;
    const { lapsing, pendingDeliveries } = await settleOverride(
      change ? 'Change the override' : 'Let the override lapse',
      account,
      change,
    );
    await startDeliveries(pendingDeliveries);
    if (change) changes.shift();
    setCurrentDetails(lapsing ? `**${asText(lapsing.summary)}.**` : 'No override is waiting to lapse.');

    if (lapsing) await condition(isAsked, lapsing.inMs, { summary: asText(lapsing.summary) });
    else await condition(() => isAsked() || allHandlersFinished());
    if (!lapsing && !isAsked()) return;
  }
}
