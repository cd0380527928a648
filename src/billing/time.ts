export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;
/** The longest span that an operator may give. */
export const TEN_YEARS = 3660 * DAY;

/** Trials, grace and overrides go by billing time. Only a simulation has a `Clock`, which puts billing time ahead. */
export interface Clock {
  aheadMs: number;
  /** The billing time that the user's workflows are given. It stands still while a deadline or a step is played. */
  playedTo?: number;
  /** Tells the simulation that an event has started or signalled one of the user's workflows. */
  onWorkflowReached?: (namespace: string, workflowId: string) => void;
}

export function billingTime(realTime: number, clock: Clock | undefined): number {
  return realTime + (clock?.aheadMs ?? 0);
}

/** After the year 9999, an ISO time has a sign, which PostgreSQL refuses and which sorts before every other time. */
export const LATEST_TIME = Date.UTC(10_000) - 1;

export function isStorableTime(time: number): boolean {
  return time >= 0 && time <= LATEST_TIME;
}

/** An instant to the second, as providers and the API write it. It is kept within the years 1970 to 9999. */
export function toSecond(time: Date | number | string): string {
  const storable = Math.min(Math.max(new Date(time).getTime(), 0), LATEST_TIME);
  return new Date(storable).toISOString().replace(/\.\d+Z$/, 'Z');
}

export type FormatTime = (time: string) => string;

/** "1 Feb 2027", in UTC. */
export function toDay(time: string): string {
  return new Date(time).toUTCString().slice(5, 16).replace(/^0/, '');
}

/** "1 Feb 2027 at 09:30 UTC". */
export function toMoment(time: string): string {
  return `${toDay(time)} at ${new Date(time).toISOString().slice(11, 16)} UTC`;
}

export function earliest(...times: (string | null)[]): string | null {
  return times.filter((time) => time !== null).toSorted((a, b) => Date.parse(a) - Date.parse(b))[0] ?? null;
}
