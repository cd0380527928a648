/** The application's own workflow, which is an endpoint. */
import { defineQuery, setHandler } from '@temporalio/workflow';
import { followAccount, owesNothing } from '../src/sdk/workflow/index.js';

export async function followDebt(): Promise<void> {
  await followAccount(async (account) => {
    setHandler(defineQuery('document'), () => account.document);
    await account.until(owesNothing);
  });
}
