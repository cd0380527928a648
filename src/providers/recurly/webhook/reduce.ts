/** Reduces a Recurly body of any shape to its type, ids and time. Everything else, including personal data, is dropped. */
import { z } from 'zod';
import { MAX_CODE_LENGTH } from '../../../billing/model.js';
import { isStorableTime, toSecond } from '../../../billing/time.js';
import type { RecurlyNotification, RecurlyObject } from '../notification.js';
import { decodeText, isFields, parseJsonObject, type Fields } from '../../verify/json.js';
import { MAX_SUBSCRIPTIONS } from '../../verify/limits.js';
import { plainId, plainType } from '../../verify/plain.js';
import { WebhookRefusal } from '../../verify/refusal.js';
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

/** The values read from a flat or a wrapped body, before they are checked. */
interface Found {
  name: Name;
  objectId?: string;
  ids: Record<Kind, Ids>;
  subscriptions: string[];
  accountCode?: string;
  time?: string;
  dataType?: string;
}

export function reduceBody(body: Buffer): Reduced {
  const document = isXml(body) ? parseXml(decodeText(body)) : parseJsonObject(decodeText(body));
  const objectType = nameOf(document.object_type);
  const { name, objectId, ids, subscriptions, accountCode, time, dataType } = objectType
    ? readFlat(document, objectType)
    : readWrapped(document);
  const kind = kindOf(name.object);
  const uuids = [ids.subscription.uuid, ...subscriptions].flatMap((uuid) => plainId(uuid) ?? []);
  const type = plainType(name.event ? `${name.object}.${name.event}` : name.object);
  return withoutUndefined({
    type,
    redactsPerson: (type === 'account.redacted' && dataType === 'pii') || undefined,
    siteId: plainId(textOf(document.site_id)),
    occurredAt: realTime(time),
    objectId: kind ? undefined : plainId(objectId),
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
    objectId: ids.id ?? textOf(body.external_subscription_id),
    // A flat body's invoice number lacks the prefix, so it could name another invoice and is not used.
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
    throw new WebhookRefusal(
      'malformed',
      'The body has neither an object_type nor a …_notification around it. Check that it comes from Recurly.',
    );
  }
  return {
    name: nameOfRoot(root, nameOf(body.notification_type)),
    objectId: textOf(fieldsOf(body.external_subscription).id ?? body.external_subscription_id),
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

// 1023 and IE1023 are different invoices. An empty or nil prefix means 1023, but a missing prefix could mean either.
function invoiceNumber({ invoice_number_prefix: prefix, invoice_number: number }: Fields): string | undefined {
  const digits = textOf(number);
  return prefix === undefined || digits === undefined ? undefined : (textOf(prefix) ?? '') + digits;
}

function subscriptionsNamedBy(holder: Fields): string[] {
  return idsIn([holder.subscription, holder.subscription_uuid, holder.subscription_id, holder.subscription_ids]);
}

/** `value` is an id, a list of ids, or either of those inside further elements. The body's depth is already limited. */
function idsIn(value: unknown): string[] {
  if (Array.isArray(value)) return value.flatMap(idsIn);
  if (isFields(value)) return [...idsIn(value.uuid ?? value.id), ...subscriptionsNamedBy(value)];
  const id = textOf(value);
  return id === undefined ? [] : [id];
}

function plainObject(kind: Kind, { id, uuid, number }: Ids): RecurlyObject {
  return withoutUndefined({ kind, id: plainId(id), uuid: plainId(uuid), number: plainId(number) });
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

function withoutUndefined<Shape extends object>(shape: Shape): Shape {
  return Object.fromEntries(Object.entries(shape).filter(([, value]) => value !== undefined)) as Shape;
}
