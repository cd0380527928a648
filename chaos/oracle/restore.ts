/** What a restore may lose. Everything else must be as if there had been no restore. */
import type { Observations, OverrideRequest, ReceivedEvent, Restore } from '../observations.js';

/** Whether the time lies between the restore and the end of the recovery. */
export function isDuringRecovery({ restore }: Observations, time: number): boolean {
  return restore !== undefined && restore.at <= time && time <= (restore.recoveredAt ?? Infinity);
}

export function isAfterRestore({ restore }: Observations, { timestamp }: ReceivedEvent): boolean {
  return restore !== undefined && Date.parse(timestamp) >= restore.at;
}

/** Whether the time lies within an erasure of the account that the restore undid, and that billhook must repeat. */
export function isErasedAgain({ restore, erasures }: Observations, account: string, time: number): boolean {
  if (!restore || time < restore.backupAt || time > restore.at) return false;
  return erasures.some((erasure) => erasure.account === account && erasure.askedAt <= time);
}

/** Whether the time is after the backup, and the account's erasure was under way at the restore, which may have lost it. */
export function isLostWithItsErasure({ restore, erasures }: Observations, account: string, time: number): boolean {
  if (!restore || time < restore.backupAt) return false;
  return erasures.some(
    (each) => each.account === account && each.askedAt < restore.at && (each.confirmedAt ?? Infinity) > restore.at,
  );
}

/**
 * Whether an erased account's event was still undelivered in the replaced database, and cannot be sent again. The backup
 * does not have the account, and Temporal keeps only a digest of its code.
 */
export function isLostWithItsCode({ restore, erasures }: Observations, account: string, type: string): boolean {
  if (!restore || restore.accountsInBackup.includes(account)) return false;
  const isUndelivered = restore.events.some((event) => event.type === type && event.data.account === account);
  return isUndelivered && erasures.some((erasure) => erasure.account === account && erasure.askedAt < restore.at);
}

export function lostEventIds({ restore }: Observations): Set<string> {
  return new Set(restore?.events.map(({ id }) => id));
}

/** Whether the replaced database had the provider's notification, and the backup did not. */
export function isNewerThanBackup({ restore }: Observations, id: string, provider = ''): boolean {
  return restore?.notifications.some((lost) => lost.startsWith(provider) && lost.includes(id)) ?? false;
}

export function overrideRequests({ overrides, restore }: Observations): OverrideRequest[] {
  return withRestore(overrides, restore);
}

/** The operators' requests, with the restore as one more request that puts back what the backup had. */
export function withRestore<Value>(
  overrides: OverrideRequest<Value>[],
  restore: Restore | undefined,
): OverrideRequest<Value>[] {
  if (!restore) return overrides;
  const { backupAt, at } = restore;
  const isLost = ({ askedAt, confirmedAt = Infinity }: OverrideRequest<Value>): boolean =>
    askedAt >= backupAt && confirmedAt < at;

  return overrides.flatMap((request) => {
    const own = overrides.filter(({ account }) => account === request.account);
    if (request !== own.findLast(isLost)) return request;
    const override = own.findLast(({ askedAt }) => askedAt < backupAt)?.override ?? null;
    return [request, { account: request.account, override, askedAt: at, confirmedAt: at }];
  });
}
