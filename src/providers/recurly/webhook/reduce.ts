/** Reduces a Recurly body of any shape to its type, ids and time. All else in it, the personal part too, ends here. */
import { z } from 'zod';
import { MAX_CODE_LENGTH } from '../../../billing/model.js';
import { isStorableTime, toSecond } from '../../../billing/time.js';
import type { RecurlyNotification, RecurlyObject } from '../notification.js';
import { decodeText, isFields, parseJsonObject, type Fields } from '../../verify/json.js';
import { MAX_SUBSCRIPTIONS } from '../../verify/limits.js';
import { plainId, plainType } from '../../verify/plain.js';
import { Refusal } from '../../verify/refusal.js';
import { kindOf, nameOfRoot, type Name } from './names.js';
import { isXml, parseXml } from './xml.js';

const STORABLE_CODE = new RegExp(`^[^\\0\\p{Cs}]{1,${MAX_CODE_LENGTH}}$`, 'u');

export type Reduced = Pick<
  RecurlyNotification,
  'type' | 'siteId' | 'occurredAt' | 'objectId' | 'object' | 'subscriptions' | 'redactsPerson'
> & {
  accountCode?: string;
};

type Kind = RecurlyObject['kind'];
type Ids = Omit<RecurlyObject, 'kind'>;

/** What a shape yields, before it is checked. */
interface Found {
  name: Name;
  ids: Record<Kind, Ids>;
  subscriptions: string[];
  accountCode?: string;
  time?: string;
  dataType?: string;
}

export function reduceBody(body: Buffer): Reduced {
  const document = isXml(body) ? parseXml(decodeText(body)) : parseJsonObject(decodeText(body));
  const objectType = nameOf(document.object_type);
  const { name, ids, subscriptions, accountCode, time, dataType } = objectType
    ? readFlat(document, objectType)
    : readWrapped(document);
  const kind = kindOf(name.object);
  const uuids = [ids.subscription.uuid, ...subscriptions].flatMap((uuid) => plainId(uuid) ?? []);
  const type = plainType(name.event ? `${name.object}.${name.event}` : name.object);
  return withoutGaps({
    type,
    redactsPerson: (type === 'account.redacted' && dataType === 'pii') || undefined,
    siteId: plainId(textOf(document.site_id)),
    occurredAt: realTime(time),
    objectId: kind ? undefined : plainId(textOf(document.id)),
    object: kind && plainObject(kind, ids[kind]),
    subscriptions: [...new Set(uuids)].slice(0, MAX_SUBSCRIPTIONS),
    // PostgreSQL stores neither NUL nor half a surrogate pair.
    accountCode: accountCode?.match(STORABLE_CODE)?.[0],
  });
}

function readFlat(body: Fields, object: string): Found {
  const ids = { id: textOf(body.id), uuid: textOf(body.uuid) };
  return {
    name: { object, event: nameOf(body.event_type) },
    // Its invoice number lacks the prefix, and so can name another invoice.
    ids: { subscription: object === 'subscription' ? ids : {}, transaction: ids, invoice: { id: ids.id } },
    subscriptions: subscriptionsNamedBy(body),
    accountCode: textOf(body.account_code),
    time: textOf(body.event_time),
    dataType: nameOf(body.data_type),
  };
}

function readWrapped(document: Fields): Found {
  const keys = Object.keys(document);
  const root = keys.length === 1 ? keys[0] : keys.find((key) => key.endsWith('_notification'));
  const body = root === undefined ? undefined : document[root];
  if (root === undefined || !isFields(body)) {
    throw new Refusal(
      'malformed',
      'The body has neither an object_type nor a …_notification around it. Check that it comes from Recurly.',
    );
  }
  return {
    name: nameOfRoot(root, nameOf(body.notification_type)),
    ids: {
      subscription: { uuid: textOf(fieldsOf(body.subscription).uuid) },
      // In XML, a transaction's `id` is its uuid. Wrapped JSON may call it either.
      transaction: { uuid: textOf(fieldsOf(body.transaction).uuid) ?? textOf(fieldsOf(body.transaction).id) },
      invoice: { number: invoiceNumber(fieldsOf(body.invoice)) },
    },
    subscriptions: [body, ...Object.values(body).filter(isFields)].flatMap(subscriptionsNamedBy),
    accountCode: textOf(fieldsOf(body.account).account_code),
    dataType: nameOf(fieldsOf(body.data_retention).data_type),
  };
}

// 1023 and IE1023 are two invoices. An empty or nil prefix says which; a missing one does not.
function invoiceNumber({ invoice_number_prefix: prefix, invoice_number: number }: Fields): string | undefined {
  const digits = textOf(number);
  return prefix === undefined || digits === undefined ? undefined : (textOf(prefix) ?? '') + digits;
}

function subscriptionsNamedBy(holder: Fields): string[] {
  return idsIn([holder.subscription, holder.subscription_uuid, holder.subscription_id, holder.subscription_ids]);
}

/** One id, a list, or either wrapped in further elements. The body's depth is already limited. */
function idsIn(value: unknown): string[] {
  if (Array.isArray(value)) return value.flatMap(idsIn);
  if (isFields(value)) return [...idsIn(value.uuid ?? value.id), ...subscriptionsNamedBy(value)];
  const id = textOf(value);
  return id === undefined ? [] : [id];
}

function plainObject(kind: Kind, { id, uuid, number }: Ids): RecurlyObject {
  return withoutGaps({ kind, id: plainId(id), uuid: plainId(uuid), number: plainId(number) });
}

const isoTime = z.iso.datetime({ offset: true });

function realTime(text = ''): string | undefined {
  const iso = text.replace(' ', 'T').replace(/([+-]\d\d)(\d\d)$/, '$1:$2');
  const time = isoTime.safeParse(iso).success ? Date.parse(iso) : NaN;
  return time > 0 && isStorableTime(time) ? toSecond(time) : undefined;
}

function textOf(value: unknown): string | undefined {
  if (typeof value === 'bigint' || Number.isSafeInteger(value)) return String(value);
  return (typeof value === 'string' && value.trim()) || undefined;
}

function nameOf(value: unknown): string | undefined {
  return textOf(value)?.toLowerCase();
}

function fieldsOf(value: unknown): Fields {
  return isFields(value) ? value : {};
}

function withoutGaps<Shape extends object>(shape: Shape): Shape {
  return Object.fromEntries(Object.entries(shape).filter(([, value]) => value !== undefined)) as Shape;
}
