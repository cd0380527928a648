import type { Stamped } from './records.js';
import { ApiError } from './api-error.js';
import type { Resource } from './resources.js';

/** A kind of list: how it shows a record, and its parameters beyond `ids`, `limit`, `order`, `sort` and `cursor`. */
export interface Listing<T> {
  show: (record: T) => Resource;
  /** Whether the list takes `begin_time` and `end_time`. */
  timed: boolean;
  /** For each value of `state`, the test that a record must pass. Absent if the list takes no `state`. */
  states?: Record<string, (record: T) => boolean>;
}

/** A record's place in a list. The second number separates the records that share a second. */
type Place = [seconds: number, tieBreak: number];

const DEFAULT_LIMIT = 20;
const MAX_LIMIT = 200;

export function parametersOf<T>({ timed, states }: Listing<T>): string[] {
  return [
    'ids',
    'limit',
    'order',
    'sort',
    'cursor',
    ...(timed ? ['begin_time', 'end_time'] : []),
    ...(states ? ['state'] : []),
  ];
}

export function pageOf<T extends Stamped>(
  records: T[],
  listing: Listing<T>,
  { pathname, searchParams }: URL,
): Resource {
  refuseOtherThan(parametersOf(listing), searchParams);
  const list = (page: T[], next: string | null): Resource => ({
    object: 'list',
    has_more: next !== null,
    next,
    data: page.map(listing.show),
  });
  if (searchParams.has('ids')) return list(selectByIds(records, searchParams), null);

  const limit = readLimit(searchParams);
  const direction = readChoice(searchParams, 'order', ['asc', 'desc']) === 'asc' ? 1 : -1;
  const byUpdate = readChoice(searchParams, 'sort', ['created_at', 'updated_at']) === 'updated_at';
  const begin = readTime(searchParams, 'begin_time') ?? -Infinity;
  const end = readTime(searchParams, 'end_time') ?? Infinity;
  const cursor = readCursor(searchParams);
  const state = readChoice(searchParams, 'state', Object.keys(listing.states ?? {}));
  const placeOf = (record: T): Place =>
    byUpdate ? [record.updatedAt, record.revision] : [record.createdAt, record.serial];
  const compare = (a: Place, b: Place): number => direction * (a[0] - b[0] || a[1] - b[1]);

  const rest = records
    .filter((record) => state === null || listing.states?.[state]?.(record))
    .map((record) => ({ record, place: placeOf(record) }))
    .filter(({ place }) => begin <= place[0] && place[0] <= end && (!cursor || compare(place, cursor) > 0))
    .sort((a, b) => compare(a.place, b.place));
  const page = rest.slice(0, limit).map(({ record }) => record);
  const last = rest.length > limit ? rest[limit - 1] : undefined;
  if (!last) return list(page, null);
  const next = new URLSearchParams(searchParams);
  next.set('cursor', last.place.join(':'));
  return list(page, `${pathname}?${next.toString()}`);
}

export function refuseOtherThan(accepted: string[], query: URLSearchParams): void {
  const other = [...query.keys()].find((name) => !accepted.includes(name));
  if (other === undefined) return;
  throw new ApiError(
    400,
    `The simulator takes no ${other} here. It takes: ${accepted.join(', ') || 'nothing'}.`,
    other,
  );
}

function selectByIds<T extends Stamped>(records: T[], query: URLSearchParams): T[] {
  if (query.size > 1) throw new ApiError(400, 'ids cannot be combined with any other parameter.', 'ids');
  const ids = (query.get('ids') ?? '').split(',');
  if (ids.length > MAX_LIMIT) throw new ApiError(400, `ids takes at most ${MAX_LIMIT} ids, not ${ids.length}.`, 'ids');
  const wanted = new Set(ids);
  return records.filter(({ id }) => wanted.has(id));
}

function readChoice(query: URLSearchParams, name: string, choices: string[]): string | null {
  const value = query.get(name);
  if (value === null || choices.includes(value)) return value;
  throw new ApiError(400, `${name} must be one of: ${choices.join(', ')}.`, name);
}

function readLimit(query: URLSearchParams): number {
  const limit = Number(query.get('limit') ?? DEFAULT_LIMIT);
  if (Number.isInteger(limit) && limit >= 1 && limit <= MAX_LIMIT) return limit;
  throw new ApiError(400, `limit must be a whole number from 1 to ${MAX_LIMIT}.`, 'limit');
}

function readTime(query: URLSearchParams, name: string): number | undefined {
  const text = query.get(name);
  if (text === null) return undefined;
  // Recurly reads a time without a zone as UTC; Date.parse would read it as local.
  const milliseconds = Date.parse(/T[\d:.]+$/.test(text) ? `${text}Z` : text);
  if (/^\d{4}-\d\d-\d\d/.test(text) && !Number.isNaN(milliseconds)) return milliseconds / 1000;
  throw new ApiError(400, `${name} must be an ISO 8601 time, such as 2027-01-01T00:00:00Z.`, name);
}

function readCursor(query: URLSearchParams): Place | undefined {
  const text = query.get('cursor');
  if (text === null) return undefined;
  const match = /^(\d+):(\d+)$/.exec(text);
  if (!match) throw new ApiError(400, "cursor is not one of this API's. Follow a list's next path as it is.", 'cursor');
  return [Number(match[1]), Number(match[2])];
}
