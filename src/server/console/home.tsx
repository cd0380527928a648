import type { VNode } from 'preact';
import { needsAttention } from '../api/attention.js';
import type { Item, Reply } from '../api/client.js';
import { Problem } from '../api/problem.js';
import { MAX_CODE_LENGTH, providerNames, statuses, type Override, type Status } from '../../billing/model.js';
import { toMoment } from '../../billing/time.js';
import { describeMoney, describePlan } from '../../billing/wording.js';
import { withoutWrapping } from '../../runtime/text.js';
import { count } from '../../runtime/words.js';
import { AccountLink, linkTo, Message, Notice, Pager, Section, Table, type Page } from './parts.js';
import { unlessUnavailable } from './problems.js';
import type { Visit } from './visit.js';

const MATCHED = {
  account: 'its code',
  subscription: 'a subscription',
  invoice: 'an invoice',
  prefix: 'the start of its code',
};

/** If a search matches exactly one account, returns that account's address to redirect to. */
export async function homePage(
  { api, fields, session }: Visit,
  checkTemporal: () => Promise<string[]>,
): Promise<Page | string> {
  const q = fields.q?.trim();
  const status = await api.call('GET', '/status');
  const importing = !status.import.finishedAt && status.recurly.key !== 'missing' && (
    <Notice kind="waiting">
      The import from Recurly is {status.recurly.key === 'refused' || status.recurly.problem ? 'held up' : 'under way'},
      with {count(status.import.subscriptions ?? 0, 'subscription')} so far. Accounts may be missing.
    </Notice>
  );

  if (q) {
    const { data, more } = await api.call('GET', '/search', { query: { q, prefix: 'true' } });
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
          <Results q={withoutWrapping(q) || q} matches={matches} more={more} />
        </>
      ),
    };
  }

  const [counts, pastDue, ofTemporal] = await Promise.all([
    api.call('GET', '/subscriptions/counts'),
    api.call('GET', '/subscriptions', { query: { status: 'past_due', limit: 10, cursor: fields.cursor } }),
    checkTemporal(),
  ]);
  const attention =
    session.role === 'admin' ? [...needsAttention(status), ...ofTemporal] : warningsForSupport(status, ofTemporal);
  // An account with an override always has an answer, so an account that has no answer yet has no override.
  const rows = await Promise.all(
    pastDue.data.map(async (row) => {
      const params = { provider: row.provider, code: row.account };
      const document = await api.call('GET', '/accounts/{provider}/{code}/access', { params }).catch(unlessUnavailable);
      return { ...row, override: document instanceof Problem ? null : document.override };
    }),
  );
  const content = (
    <>
      <SearchBox />
      {importing}
      <Section title="Subscriptions">
        <Counts counts={counts} />
      </Section>
      <Section title="Past due">
        <Table
          rows={rows}
          empty="No subscription has this status. The provider may still have overdue invoices."
          columns={{
            Account: (row) => <AccountLink {...row} />,
            Plan: describePlan,
            Invoice: ({ unpaid }) =>
              unpaid &&
              `No. ${unpaid.invoice}, due ${toMoment(unpaid.dueAt)}${unpaid.payer ? `, billed to ${unpaid.payer}` : ''}`,
            Access: describePastDue,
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

/** The cures are commands and settings, so support is told only what the problems mean for these pages. */
function warningsForSupport(status: Reply<'GET', '/status'>, ofTemporal: string[]): string[] {
  const { failures } = status;
  const others = needsAttention({ ...status, failures: { ...failures, deadLetters: 0 } }).length + ofTemporal.length;
  return [
    others > 0 &&
      `billhook has ${count(others, 'problem')} that only an engineer can fix. Meanwhile, these pages may be out of date.`,
    failures.deadLetters > 0 &&
      `${count(failures.deadLetters, 'update')} did not reach the application, so it may disagree with these pages. Please tell an engineer.`,
  ].filter((line) => typeof line === 'string');
}

function describePastDue({
  access,
  accessEndsAt,
  override,
}: Item<'/subscriptions'> & { override: Override | null }): string {
  if (override?.access === false) return 'Blocked';
  const until = (time: string | null): string => (time ? ` until ${toMoment(time)}` : '');
  const own = access ? `Gives access${until(accessEndsAt)}` : 'Grace has ended';
  return override ? `${own}. The account has a grant${until(override.until)}` : own;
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

function Results({ q, matches, more }: { q: string; matches: Item<'/search'>[]; more: boolean }): VNode {
  return (
    <Section title="Matches">
      {more && <Notice kind="neutral">More accounts match than are shown here. Type more of the code.</Notice>}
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
