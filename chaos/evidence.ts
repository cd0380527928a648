/** What it takes to find the cause of a violation. */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Answer, Observations, Truth, Violation } from './observations.js';
import { allEvents } from './oracle/events.js';

/** The rest are in `observations.json`. */
const MOST_LISTED = 30;
const MOST_EXPLAINED = 3;

export function explain(violations: Violation[], seen: Observations | undefined): string[] {
  const accounts = [...new Set(violations.flatMap(({ account }) => account ?? []))].slice(0, MOST_EXPLAINED);
  return [
    ...violations.slice(0, MOST_LISTED).map(({ kind, detail }) => `  ${kind}: ${detail}`),
    ...(seen ? accounts.flatMap((account) => ['', `What happened to ${account}:`, ...timelineOf(account, seen)]) : []),
  ];
}

export function saveObservations(folder: string, violations: Violation[], seen: Observations | undefined): void {
  const withMaps = (_: string, value: unknown): unknown => (value instanceof Map ? Object.fromEntries(value) : value);
  writeFileSync(join(folder, 'observations.json'), JSON.stringify({ violations, ...seen }, withMaps, 1));
}

function timelineOf(account: string, seen: Observations): string[] {
  const history = seen.histories.get(account) ?? [];
  const ids = history.at(-1)?.truth.subscriptions.map(({ id }) => id) ?? [];
  const reads = seen.reads.filter((read) => read.account === account);
  const entries: [number, string][] = [
    ...history.map(({ at, truth }): [number, string] => [at, `provider  ${inBrief(truth)}`]),
    ...[
      ...seen.overrides,
      ...seen.deals.map(({ name, deal, ...request }) => ({ ...request, override: { [name]: deal } })),
    ]
      .filter((request) => request.account === account)
      .flatMap(({ askedAt, confirmedAt, override }): [number, string][] => [
        [askedAt, `operator  asks for ${JSON.stringify(override)}`],
        ...(confirmedAt ? [[confirmedAt, 'operator  has it confirmed'] as [number, string]] : []),
      ]),
    ...reads.map(({ to, answer }): [number, string] => [to, `read      ${inBrief(answer)}`]),
    ...seen.erasures
      .filter((erasure) => erasure.account === account)
      .flatMap(({ askedAt, confirmedAt }): [number, string][] => [
        [askedAt, 'operator  asks for the erasure'],
        ...(confirmedAt ? [[confirmedAt, 'operator  sees the account erased'] as [number, string]] : []),
      ]),
    ...allEvents(seen)
      .filter(
        ({ data }) => (data.account ?? (data.data as { customerId?: string } | undefined)?.customerId) === account,
      )
      .map(({ id, type, timestamp, data }): [number, string] => [
        Date.parse(timestamp),
        `event     ${type} ${id} ${type === 'access.changed' ? inBrief(data as unknown as Answer) : ''}`,
      ]),
    ...seen.terminations
      .filter(({ type, workflowId }) => type === 'holdOverride' || ids.some((id) => workflowId.endsWith(`:${id}`)))
      .map(({ at, workflowId }): [number, string] => [at, `terminate ${workflowId}`]),
    ...seen.losses.map(({ at }): [number, string] => [at, 'Temporal loses its data']),
  ];
  if (seen.restore) {
    const { backupAt, at, recoveredAt } = seen.restore;
    entries.push([backupAt, 'The backup is made'], [at, 'The backup is restored']);
    if (recoveredAt) entries.push([recoveredAt, 'The recovery has finished']);
  }
  return entries
    .sort(([a, first], [b, second]) => a - b || first.localeCompare(second))
    .filter(([, text], index, sorted) => text !== sorted[index - 1]?.[1])
    .map(([at, text]) => `  ${new Date(at).toISOString().slice(11, 23)}  ${text}`);
}

function inBrief({
  access,
  subscriptions,
  override,
  customFeatures = [],
}: Truth & Pick<Answer, 'override' | 'customFeatures'>): string {
  const each = subscriptions.map(({ id, status, plan, quantity }) => `${id} ${status} ${quantity} ${plan}`);
  return [
    access ? 'access' : 'no access',
    ...(override ? [override.reason] : []),
    ...customFeatures.map(({ reason }) => reason),
    ...each,
  ].join('; ');
}
