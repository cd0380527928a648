/** Every answer shows the deals that were in force. A deal's value holds only with access, and a deal gives none. */
import type { Answer, Deal, Observations, OverrideRequest, Violation } from '../observations.js';
import { allEvents, groupBy, toldByEvents } from './events.js';
import { mayBeInForce } from './overrides.js';
import { withRestore } from './restore.js';

export function wrongDeals(seen: Observations): Violation[] {
  const told = [...toldByEvents(allEvents(seen)), ...seen.reads];
  const held = new Map(toldByEvents(seen.accepted).map(({ account, answer }) => [account, answer]));

  return [...groupBy(seen.deals, ({ name }) => name)].flatMap(([name, deals]) => {
    const all = withRestore(
      deals.map(({ deal, ...request }): OverrideRequest<Deal> => ({ ...request, override: deal })),
      seen.restore,
    );
    const byAccount = groupBy(all, ({ account }) => account);

    const inAnswers = told.flatMap((each) => {
      const fault = faultIn(each.answer, name, mayBeInForce(byAccount.get(each.account) ?? [], each));
      return fault ? { account: each.account, fault: `${fault} at ${new Date(each.to).toISOString()}` } : [];
    });
    const atTheReceiver = [...byAccount].flatMap(([account, requests]) => {
      const last = requests.at(-1)?.override;
      const right = last && !last.until && seen.answers.get(account)?.access ? last.value : undefined;
      const found = valueIn(held.get(account), name);
      const fault = `ended with ${name} ${found ?? 'unset'} at the receiver, which should have ${right ?? 'none'}`;
      return found === right ? [] : { account, fault };
    });
    return [...inAnswers, ...atTheReceiver].map(({ account, fault }): Violation => ({
      kind: 'deal',
      account,
      detail: `${account} ${fault}`,
    }));
  });
}

function faultIn(answer: Answer, name: string, candidates: (Deal | null)[]): string | undefined {
  const shown = answer.customFeatures?.find((each) => each.name === name);
  const what = shown ? `the deal "${shown.reason}"` : `no deal for ${name}`;
  const deal = candidates.find((each) => each?.reason === shown?.reason);
  if (deal === undefined) return `had ${what}, which was not in force`;
  if (deal && answer.access && !answer.override && !answer.subscriptions.some(({ access }) => access))
    return `had access through nothing but ${what}`;
  const found = valueIn(answer, name);
  if (found === (answer.access ? deal?.value : undefined)) return undefined;
  return `had ${what} and ${answer.access ? 'access' : 'no access'}, but ${name} was ${found ?? 'unset'}`;
}

/** The features files give only `true`, so a number comes from a deal. */
function valueIn(answer: Answer | undefined, name: string): number | undefined {
  const value = answer?.features?.[name];
  return value === true ? undefined : value;
}
