import { workflowInfo } from '@temporalio/workflow';
import { MAX_ACTOR_LENGTH, MAX_REASON_LENGTH, type Cause, type SignalName } from './messages.js';

const MAX_TITLE_LENGTH = 120;

/** Anyone can send a signal, with any input. Input that billhook does not understand still means "fetch again". */
export function causeOf(signal: SignalName, input: unknown, ordinal: number): Cause {
  const fields: Record<string, unknown> =
    typeof input === 'string' ? { reason: input } : (Object(input) as Record<string, unknown>);
  const { notification, title, finding, actor, reason } = fields;
  if (isWorkflowId(notification)) {
    return { key: notification, from: 'notification', signal, title: asTyped(title, MAX_TITLE_LENGTH) ?? signal };
  }
  if (finding) return { key: 'reconcile', from: 'reconcile' };
  return {
    // Unlike a random key, this key stays the same when a Reset applies the signal again.
    key: `${workflowInfo().firstExecutionRunId}:${signal}:${ordinal}`,
    from: 'operator',
    signal,
    actor: asTyped(actor, MAX_ACTOR_LENGTH),
    reason: asTyped(reason, MAX_REASON_LENGTH),
  };
}

function isWorkflowId(value: unknown): value is string {
  return typeof value === 'string' && /^[\w.:-]{1,255}$/.test(value);
}

/** PostgreSQL can store neither a NUL nor half of a surrogate pair, which the cut may leave. */
function asTyped(value: unknown, maxLength: number): string | undefined {
  if (typeof value !== 'string') return undefined;
  return value
    .slice(0, maxLength)
    .replaceAll('\0', '')
    .replace(/\p{Cs}/gu, '\ufffd');
}

/** "payment.failed, invoice 1031 (+2)". A summary may take only 400 bytes. */
export function describeCauses(causes: Cause[]): string {
  const [first = ''] = causes.map(describeCause);
  return causes.length > 1 ? `${first} (+${causes.length - 1})` : first;
}

export function describeCause(cause: Cause): string {
  if (cause.from === 'notification') return cause.title;
  if (cause.from === 'operator') return `An operator's ${cause.signal} signal`;
  return cause.from === 'timer' ? 'The deadline' : 'A reconcile';
}
