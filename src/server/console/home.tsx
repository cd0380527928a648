import type { VNode } from 'preact';
import { needsAttention } from '../api/attention.js';
import type { Item } from '../api/client.js';
import { MAX_CODE_LENGTH, providerNames, statuses, type Status } from '../../billing/model.js';
import { toDay } from '../../billing/time.js';
import { describeMoney, describePlan } from '../../billing/wording.js';
import { count } from '../../runtime/words.js';
import { AccountLink, linkTo, Message, Notice, Pager, Section, Table, type Page } from './parts.js';
import type { Visit } from './visit.js';

const MATCHED = {
  account: 'its code',
  subscription: 'a subscription',
  invoice: 'an invoice',
  prefix: 'the start of its code',
};

/** If a search matches exactly one account, returns that account's address to redirect to. */
export async function homePage({ api, fields }: Visit, checkTemporal: () => Promise<string[]>): Promise<Page | string> {
  const q = fields.q?.trim();
  const status = await api.call('GET', '/status');
  const importing = !status.import.finishedAt && status.recurly.key !== 'missing' && (
    <Notice kind="waiting">
      The import from Recurly is {status.recurly.key === 'refused' || status.recurly.problem ? 'held up' : 'under way'},
      with {count(status.import.subscriptions ?? 0, 'subscription')} so far. Accounts may be missing.
    </Notice>
  );

  if (q) {
    const { data } = await api.call('GET', '/search', { query: { q, prefix: 'true' } });
    const matches = data.filter(
      (match, index) =>
        data.findIndex((each) => each.provider === match.provider && each.account === match.account) === index,
    );
    const [first, another] = matches;
    if (first && !another && first.matched !== 'prefix')
      return linkTo('account', { provider: first.provider, code: first.account });
    return {
      title: 'Search',
      content: (
        <>
          <SearchBox q={q} />
          {importing}
          <Results q={q} matches={matches} />
        </>
      ),
    };
  }

  const [counts, pastDue, ofTemporal] = await Promise.all([
    api.call('GET', '/subscriptions/counts'),
    api.call('GET', '/subscriptions', { query: { status: 'past_due', limit: 10, cursor: fields.cursor } }),
    checkTemporal(),
  ]);
  const attention = [...needsAttention(status), ...ofTemporal];
  const content = (
    <>
      <SearchBox />
      {importing}
      <Section title="Subscriptions">
        <Counts counts={counts} />
      </Section>
      <Section title="Past due">
        <Table
          rows={pastDue.data}
          empty="No subscription has this status. The provider may still have overdue invoices."
          columns={{
            Account: (row) => <AccountLink {...row} />,
            Plan: describePlan,
            Invoice: ({ unpaid }) =>
              unpaid &&
              `No. ${unpaid.invoice}, due ${toDay(unpaid.dueAt)}${unpaid.payer ? `, billed to ${unpaid.payer}` : ''}`,
            Subscription: ({ access, accessEndsAt }) =>
              access ? `Gives access${accessEndsAt ? ` until ${toDay(accessEndsAt)}` : ''}` : 'Grace has ended',
            Amount: ({ unpaid }) => unpaid && describeMoney(unpaid.amount, unpaid.currency),
          }}
        />
        <Pager
          links={{ First: fields.cursor && linkTo(''), More: pastDue.next && linkTo('', { cursor: pastDue.next }) }}
        />
      </Section>
      <Section title="Needs an engineer">
        {attention.length === 0 && <p class="quiet">Nothing. billhook is keeping up.</p>}
        {attention.map((text) => (
          <Notice kind="bad">
            <Message text={text} />
          </Notice>
        ))}
      </Section>
    </>
  );
  return { title: 'Home', content };
}

function SearchBox({ q }: { q?: string }): VNode {
  return (
    <form class="search" role="search" action="/console">
      <h1>
        <label for="q">Find an account</label>
      </h1>
      <div>
        <input
          id="q"
          name="q"
          type="search"
          value={q}
          maxLength={MAX_CODE_LENGTH}
          required
          autofocus
          autocomplete="off"
          autocapitalize="none"
          aria-describedby="hint"
        />
        <button class="primary">Search</button>
      </div>
      <p id="hint" class="quiet">
        An account code or the start of one, a subscription id, or an invoice number.
      </p>
    </form>
  );
}

function Results({ q, matches }: { q: string; matches: Item<'/search'>[] }): VNode {
  return (
    <Section title={matches.length >= 20 ? 'The first matches' : 'Matches'}>
      <Table
        rows={matches}
        empty={`billhook knows no account, subscription or invoice as “${q}”.`}
        columns={{
          Account: (match) => <AccountLink {...match} />,
          Provider: ({ provider }) => providerNames[provider],
          Match: ({ matched }) => `Found by ${MATCHED[matched]}`,
        }}
      />
      {matches.length === 0 && (
        <p>
          If that is an invoice from before billhook was installed, search by account code. If it is an account code,
          its webhooks may be late.{' '}
          <a href={linkTo('account', { provider: 'recurly', code: q })}>Open it, and ask Recurly</a>.
        </p>
      )}
    </Section>
  );
}

/** Ended subscriptions would soon outgrow the rest, so they are counted and not drawn. */
function Counts({ counts }: { counts: Record<Status, number> }): VNode {
  const drawn = statuses.filter((status) => status !== 'expired' && counts[status] > 0);
  const sum = (some: Status[]): number => some.reduce((total, status) => total + counts[status], 0);
  if (sum([...statuses]) === 0) return <p class="quiet">There are none yet.</p>;
  const share = (some: Status[]): string => `${(100 * sum(some)) / sum(drawn)}%`;
  return (
    <>
      <svg class="bar" aria-hidden="true">
        {drawn.map((status, index) => (
          <rect class={status} x={share(drawn.slice(0, index))} width={share([status])} height="100%" />
        ))}
      </svg>
      <ul class="legend">
        {drawn.map((status) => (
          <li class={status}>
            <strong>{counts[status].toLocaleString('en')}</strong> {status.replace('_', ' ')}
          </li>
        ))}
        <li class="quiet undrawn">
          <strong>{counts.expired.toLocaleString('en')}</strong> ended
        </li>
      </ul>
    </>
  );
}
