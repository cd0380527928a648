/** The examples, and one that shows what `followAccount` does. */
import { condition, defineQuery, defineSignal, setHandler } from '@temporalio/workflow';
import { followAccount, owesNothing } from 'billhook/workflow';

export * from '../../../../examples/workflows/workflows.js';

/** Its last step lasts until it is told to go on. Returns the sequence that each run of the body ended on. */
export async function watchDebt() {
  const endedOn = [];
  let mayEnd = false;
  setHandler(defineSignal('go'), () => void (mayEnd = true));
  await followAccount(async (account) => {
    setHandler(defineQuery('sequence'), () => account.document.sequence);
    await account.until(owesNothing);
    await condition(() => mayEnd);
    endedOn.push(account.document.sequence);
  });
  return endedOn;
}
