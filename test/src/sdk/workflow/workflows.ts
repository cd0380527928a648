/** The examples, and workflows that show what `followAccount` does. */
import {
  condition,
  continueAsNew,
  defineQuery,
  defineSignal,
  executeChild,
  proxyActivities,
  setHandler,
  sleep,
  startChild,
  workflowInfo,
} from '@temporalio/workflow';
import { followAccount, owesNothing } from 'billhook-sdk/workflow';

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

/** Takes each path of `until`: a time-out, no time left, two waits at once, and a test that has passed already. */
export async function waitEveryWay() {
  const results = [];
  await followAccount(async (account) => {
    results.push(await account.until(owesNothing, 10), await account.until(owesNothing, 0));
    results.push(...(await Promise.all([account.until(owesNothing, '3 days'), account.until(owesNothing)])));
    results.push(await account.until(owesNothing, '1 day'));
  });
  return results;
}

const { note, untilEnded } = proxyActivities({ startToCloseTimeout: '1 minute' });
const never = () => false;

export const noteReminders = () =>
  followAccount(async (account) => {
    for (const wait of ['1 day', '3 days', '3 days']) {
      if (await account.until(owesNothing, wait)) return;
      await note(account.code, account.now());
    }
  });

export const waitTogether = () =>
  followAccount(async (account) => {
    const [{ periodEndsAt }] = account.document.subscriptions;
    const hasRenewed = ({ subscriptions }) => subscriptions[0].periodEndsAt !== periodEndsAt;
    await Promise.all([
      account.until(never, '5 days').then(() => note('a duration', account.now())),
      account.until(never, new Date(account.now() + 2 * 86_400_000)).then(() => note('a date', account.now())),
      account
        .until(hasRenewed, new Date(periodEndsAt))
        .then((has) => note(has ? 'renewed' : 'too early', account.now())),
    ]);
  });

export const noteInChild = (what, at) => note(what, at);

export const carryOn = (run = 1) =>
  followAccount(async (account) => {
    await account.until(never, '1 day');
    await executeChild(noteInChild, { args: [`run ${run}`, account.now()] });
    await continueAsNew(run + 1);
  });

export async function awaitApproval() {
  let isApproved = false;
  setHandler(defineSignal('go'), () => void (isApproved = true));
  await followAccount(async (account) => {
    await condition(() => isApproved, '1 day');
    await account.until(never, '1 day');
    await note('approved', account.now());
    await sleep('1 hour');
  });
}

export const hop = (input, hops = 0) => (hops < 2 ? continueAsNew(input, hops + 1) : note('arrived', hops));

/** Each child waits until its parent has ended. The last child fails. */
export async function abandon(input, depth = 0) {
  if (depth > 0) await untilEnded(workflowInfo().parent.workflowId);
  if (depth < 2) return void (await startChild(abandon, { args: [input, depth + 1], parentClosePolicy: 'ABANDON' }));
  await note('abandoned', depth);
  await callRefuser({ maximumAttempts: 1 });
}

export const ignoreClock = () => condition(never);

export const waitBriefly = () =>
  followAccount(async (account) => {
    await account.until(never, '4 seconds');
    await note('over', account.now());
  });

export const waitForNoDate = () => followAccount((account) => account.until(never, new Date('soon')));

export const callRefuser = (retry) => proxyActivities({ startToCloseTimeout: '1 minute', retry }).refuse();

export const noteEvent = ({ event }) => executeChild(noteInChild, { args: [event.type, Date.parse(event.timestamp)] });
