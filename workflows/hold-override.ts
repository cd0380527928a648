import { allHandlersFinished, condition, setCurrentDetails, setHandler } from '@temporalio/workflow';
import { asText } from './markdown.js';
import { overrideUpdate, recheckSignal, type AccountRef, type OverrideChange } from './messages.js';
import { applyOverride, startDeliveriesOf } from './proxies.js';

/** Applies an account's overrides in the order asked, and stays until the last one lapses. */
export async function holdOverride(account: AccountRef): Promise<void> {
  const changes: OverrideChange[] = [];
  const refusals = new WeakMap<OverrideChange, string | undefined>();
  let mustRecheck = false;
  const isAsked = (): boolean => changes.length > 0 || mustRecheck;

  async function ask(change: OverrideChange): Promise<string | undefined> {
    changes.push(change);
    await condition(() => !changes.includes(change));
    return refusals.get(change);
  }
  setHandler(overrideUpdate, ask, { validator: assertChange });
  setHandler(recheckSignal, () => {
    mustRecheck = true;
  });

  for (;;) {
    const [change = null] = changes;
    mustRecheck = false;
    const outcome = await applyOverride(change ? 'Change the override' : 'Let the override lapse', account, change);
    await startDeliveriesOf(outcome);
    const { lapsing, refusal } = outcome;
    if (change) {
      refusals.set(change, refusal);
      changes.shift();
    }
    setCurrentDetails(lapsing ? `**${asText(lapsing.summary)}.**` : 'No override is waiting to lapse.');

    if (lapsing) await condition(isAsked, lapsing.inMs, { summary: asText(lapsing.summary) });
    else await condition(() => isAsked() || allHandlersFinished());
    if (!lapsing && !isAsked()) return;
  }
}

/** The Web UI can send this update too. A change that cannot be applied would hold up every later change. */
function assertChange(change: unknown): void {
  const { id, set, clear, extendByMs = 0 } = Object(change) as Record<string, unknown>;
  const { access, until, plan, quantity, addOns = [] } = Object(set) as Record<string, unknown>;
  const isOverride =
    typeof access === 'boolean' &&
    (until === null || (typeof until === 'string' && Date.parse(until) > 0 && Date.parse(until) < Date.UTC(10_000))) &&
    typeof extendByMs === 'number' &&
    Math.abs(extendByMs) < 1e12 &&
    Array.isArray(addOns) &&
    [{ code: plan ?? '', quantity: quantity ?? 1 }, ...(addOns as unknown[])].every(isItem);
  if (typeof id !== 'string' || !(set === undefined ? clear : isOverride)) {
    throw new TypeError('That is no change of an override. Use `billhook grant`, `block` or `clear`.');
  }
  if (!isStorable(change)) throw new TypeError('The text of an override must be valid Unicode, without NUL.');
}

/** PostgreSQL can store neither a NUL nor half of a surrogate pair. */
function isStorable(value: unknown): boolean {
  if (typeof value === 'string') return !/[\0\p{Cs}]/u.test(value);
  return typeof value !== 'object' || value === null || Object.entries(value).flat().every(isStorable);
}

function isItem(item: unknown): boolean {
  const { code, quantity } = Object(item) as Record<string, unknown>;
  return typeof code === 'string' && Number.isSafeInteger(quantity);
}
