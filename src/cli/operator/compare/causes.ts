/** Why a team's own table and billhook differ about an account. */
import type { AccessReason, AccessSummary } from '../../../billing/access-summary.js';

/** What the file says of an account. An empty `plan` and a null `seats` are not compared. */
export interface FileAccount {
  account: string;
  /** The line of the account's first row. */
  line: number;
  access: boolean;
  plan: string;
  seats: number | null;
}

export type Cause =
  | AccessReason
  | 'letter_case'
  | 'leading_zeros'
  | 'accents'
  | 'not_in_file'
  | 'grant_differs'
  | 'no_plan'
  | 'other_plan'
  | 'more_plans'
  | 'fewer_seats'
  | 'more_seats';

/**
 * Returns `undefined` if the two agree. Either side may lack the account. billhook's account may have a code that is
 * only similar to the file's, as `looseCode` defines it.
 */
export function causeOf(file: FileAccount | undefined, billhook: AccessSummary | undefined): Cause | undefined {
  if (!file) return billhook?.access ? 'not_in_file' : undefined;
  if (!file.access) return billhook?.access ? billhook.reason : undefined;
  if (!billhook) return 'no_subscription';
  if (!billhook.access) return billhook.reason;
  if (file.account !== billhook.account) return codeCause(file.account, billhook.account);
  const cause = planCause(file.plan, billhook.plans.join(' ')) ?? seatsCause(file.seats, billhook.seats);
  return cause && billhook.hasGrant ? 'grant_differs' : cause;
}

function codeCause(inFile: string, inBillhook: string): Cause {
  if (inFile.toLowerCase() === inBillhook.toLowerCase()) return 'letter_case';
  return /^\+?\d+$/.test(inFile) ? 'leading_zeros' : 'accents';
}

function planCause(inFile: string, inBillhook: string): Cause | undefined {
  if (inFile === inBillhook) return undefined;
  const [listed, held] = [plansIn(inFile), plansIn(inBillhook)];
  if (listed.length === 0) return undefined;
  if (held.length === 0) return 'no_plan';
  if (listed.some((plan) => !held.includes(plan))) return 'other_plan';
  return held.some((plan) => !listed.includes(plan)) ? 'more_plans' : undefined;
}

/** Takes "pro team", "Pro, Team" or PostgreSQL's "{pro,team}". Both sides are split, so a code with a space matches too. */
function plansIn(text: string): string[] {
  return (
    text
      .toLowerCase()
      .normalize()
      .match(/[^\s,;|{}]+/g) ?? []
  );
}

function seatsCause(inFile: number | null, inBillhook: number): Cause | undefined {
  if (inFile === null || inFile === inBillhook) return undefined;
  return inBillhook < inFile ? 'fewer_seats' : 'more_seats';
}

/**
 * A code without its letter case, with its accents in one Unicode form, and without the plus sign and leading zeros that
 * a spreadsheet drops from a number.
 */
export function looseCode(code: string): string {
  return code
    .toLowerCase()
    .normalize()
    .replace(/^\+?0*(?=\d+$)/, '');
}
