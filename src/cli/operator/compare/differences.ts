import type { AccessSummary } from '../../../billing/access-summary.js';
import { causeOf, type Cause, type FileAccount } from './causes.js';
import type { FileAccounts } from './file-accounts.js';
import { createPackedList } from './packed-list.js';

/** A side that lacks the account has `null` in its fields. */
export interface Difference {
  account: string;
  line: number | null;
  access: boolean | null;
  plan: string | null;
  seats: number | null;
  billhookAccount: string | null;
  billhookAccess: boolean;
  billhookPlans: string[] | null;
  billhookSeats: number | null;
}

/** Compares both ways, and reports each account at most once. Returns how many accounts the two sides have together. */
export async function findDifferences(
  file: FileAccounts,
  pages: AsyncIterable<AccessSummary[]> | Iterable<AccessSummary[]>,
  report: (cause: Cause, difference: Difference) => void,
): Promise<number> {
  let compared = 0;
  function compare(inFile: FileAccount | undefined, inBillhook: AccessSummary | undefined): void {
    compared++;
    const cause = causeOf(inFile, inBillhook);
    if (cause) report(cause, toDifference(inFile, inBillhook));
  }

  // A later page may have the exact code of a row, so similar codes are matched only after the last page.
  const similar = { withAccess: createPackedList<AccessSummary>(), without: createPackedList<AccessSummary>() };
  for await (const page of pages) {
    for (const summary of page) {
      const inFile = file.take(summary.account);
      if (inFile || !file.hasSimilar(summary.account)) compare(inFile, summary);
      else (summary.access ? similar.withAccess : similar.without).push(summary);
    }
  }
  for (const summaries of [similar.withAccess, similar.without])
    for (const summary of summaries) compare(file.takeSimilar(summary.account), summary);
  for (const inFile of file.rest()) compare(inFile, undefined);
  return compared;
}

function toDifference(file: FileAccount | undefined, billhook: AccessSummary | undefined): Difference {
  return {
    account: file?.account ?? billhook?.account ?? '',
    line: file?.line ?? null,
    access: file?.access ?? null,
    plan: file && file.plan !== '' ? file.plan : null,
    seats: file?.seats ?? null,
    billhookAccount: billhook?.account ?? null,
    billhookAccess: billhook?.access ?? false,
    billhookPlans: billhook?.plans ?? null,
    billhookSeats: billhook?.seats ?? null,
  };
}
