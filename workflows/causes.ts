import { uuid4 } from '@temporalio/workflow';
import { MAX_ACTOR_LENGTH, MAX_REASON_LENGTH, type Cause, type SignalName } from './messages.js';

/** Anyone can send a signal, with anything in it. Whatever is not understood still means "look again". */
export function causeOf(signal: SignalName, input: unknown): Cause {
  const { notification, type, finding, actor, reason } = Object(input) as Record<string, unknown>;
  if (isPlain(notification) && isPlain(type)) return { key: notification, from: 'notification', signal, type };
  if (finding) return { key: 'reconcile', from: 'reconcile' };
  return {
    key: uuid4(),
    from: 'operator',
    signal,
    actor: asTyped(actor, MAX_ACTOR_LENGTH),
    reason: asTyped(reason, MAX_REASON_LENGTH),
  };
}

function isPlain(value: unknown): value is string {
  return typeof value === 'string' && /^[\w.:-]{1,255}$/.test(value);
}

/** PostgreSQL cannot store a NUL. */
function asTyped(value: unknown, maxLength: number): string | undefined {
  return typeof value === 'string' ? value.slice(0, maxLength).replaceAll('\0', '') : undefined;
}

/** "payment.failed, cancel signal". */
export function describeCauses(causes: Cause[]): string {
  const names = [...new Set(causes.map(describeCause))];
  return names.slice(0, 3).join(', ') + (names.length > 3 ? ` and ${names.length - 3} more` : '');
}

export function describeCause(cause: Cause): string {
  if (cause.from === 'notification') return cause.type;
  return cause.from === 'operator' ? `${cause.signal} signal` : cause.from;
}
