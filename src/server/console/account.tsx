import type { VNode } from 'preact';
import type { Item, Reply } from '../api/client.js';
import { Problem } from '../api/problem.js';
import type { SubscriptionDetails } from '../../billing/details.js';
import { providerNames, type AccessDocument } from '../../billing/model.js';
import { byUrgency } from '../../billing/urgency.js';
import { describeAppStore, describeMoney, describePlan } from '../../billing/wording.js';
import { Actions, Refresh } from './account-forms.js';
import { Deals } from './deals.js';
import { AccountLink, Badge, linkTo, Message, Notice, Pager, Section, Table, When, type Page } from './parts.js';
import { Periods } from './periods.js';
import { explainEntry, explainProblem, unlessUnavailable } from './problems.js';
import { describeLimits, describeState, withDetails, type Detailed } from './subscription-words.js';
import { verdictOf } from './verdict.js';
import { paramsOf, type Params, type Visit } from './visit.js';

const TIMELINE = '/accounts/{provider}/{code}/timeline';
const SUBSCRIPTIONS_A_PAGE = 5;
const ENTRIES_A_PAGE = 20;
const ENTRIES_DRAWN = 100;

type Links = Reply<'GET', '/accounts/{provider}/{code}/links'>;

export async function accountPage(visit: Visit): Promise<Page> {
  const { api, fields, now } = visit;
  const params = paramsOf(visit);
  const document = await api.call('GET', '/accounts/{provider}/{code}/access', { params }).catch(unlessUnavailable);
  if (document instanceof Problem)
    return { title: params.code, content: <NotKnownYet visit={visit} problem={document} /> };

  const skipped = Math.max(0, Math.trunc(Number(fields.skip)) || 0);
  const { subscriptions: details } = await api.call('GET', '/accounts/{provider}/{code}/details', { params });
  const shown = withDetails(byUrgency(document.subscriptions).slice(skipped, skipped + SUBSCRIPTIONS_A_PAGE), details);
  const newest = (query: object): Promise<Reply<'GET', typeof TIMELINE> | Problem> =>
    api.call('GET', TIMELINE, { params, query: { order: 'desc', ...query } }).catch(unlessUnavailable);
  const [links, timeline, ...drawn] = await Promise.all([
    api.call('GET', '/accounts/{provider}/{code}/links', { params }),
    newest({ limit: ENTRIES_A_PAGE, cursor: fields.cursor }),
    ...shown.map(({ id }) => newest({ limit: ENTRIES_DRAWN, subscription: id })),
  ]);
  const here = (changes: Record<string, string | undefined>): string =>
    linkTo('account', { ...params, skip: fields.skip, cursor: fields.cursor, ...changes });
  const [all, end] = [document.subscriptions.length, skipped + shown.length];

  const content = (
    <>
      <Heading params={params} link={links.account} />
      {document.known ? (
        <Verdict document={document} details={details} now={now} />
      ) : (
        await withoutVerdict(visit, params)
      )}
      <div class="columns">
        <div>
          <Section
            title={
              all > shown.length
                ? `Subscriptions ${skipped + 1} to ${end} of ${all.toLocaleString('en')}`
                : 'Subscriptions'
            }
          >
            {all === 0 && <p class="quiet">billhook knows of none.</p>}
            {shown.map((subscription, index) => {
              const entries = drawn[index];
              return (
                <Card
                  provider={params.provider}
                  subscription={subscription}
                  link={links.subscriptions[subscription.id]}
                  override={document.override}
                  now={now}
                >
                  <Periods
                    subscription={subscription}
                    entries={entries && 'data' in entries ? entries.data : []}
                    now={now}
                  />
                </Card>
              );
            })}
            <Pager
              links={{
                Previous: skipped > 0 && here({ skip: String(Math.max(0, skipped - SUBSCRIPTIONS_A_PAGE)) }),
                Next: end < all && here({ skip: String(end) }),
              }}
            />
          </Section>
        </div>
        <div class="side">
          <Actions visit={visit} document={document} />
          <Deals visit={visit} document={document} />
        </div>
      </div>
      <Section title="Timeline">
        {timeline instanceof Problem ? (
          <Notice kind="waiting">
            <Message text={explainProblem(timeline, visit.session.role)} />
          </Notice>
        ) : (
          <>
            <Timeline
              entries={timeline.data.map((each) => ({ ...each, summary: explainEntry(each, visit.session.role) }))}
            />
            <Pager
              links={{
                Newest: fields.cursor && here({ cursor: undefined }),
                Older: timeline.next && here({ cursor: timeline.next }),
              }}
            />
          </>
        )}
      </Section>
    </>
  );
  return { title: params.code, content };
}

function Heading({ params, link }: { params: Params; link?: Links['account'] }): VNode {
  return (
    <div class="heading">
      <h1>{params.code}</h1>
      <p class="quiet">
        {providerNames[params.provider]} account
        {link && (
          <>
            {' '}
            · <a href={link}>its workflows in Temporal</a>
          </>
        )}
      </p>
    </div>
  );
}

function NotKnownYet({ visit, problem }: { visit: Visit; problem: Problem }): VNode {
  return (
    <>
      <Heading params={paramsOf(visit)} />
      <section class="verdict waiting">
        <h2>Not known yet</h2>
        <p>
          This is not a no. <Message text={explainProblem(problem, visit.session.role)} />
        </p>
      </section>
      <Refresh visit={visit} />
    </>
  );
}

/** A mistyped code has no access either, so this page has no verdict that support could send to the customer. */
async function withoutVerdict({ api }: Visit, { provider, code }: Params): Promise<VNode> {
  const { data } = await api.call('GET', '/search', { query: { q: code } });
  const hasHistory = data.some((match) => match.provider === provider && match.account === code);
  return (
    <section class="verdict waiting">
      <h2>{hasHistory ? 'No subscription' : 'Unknown account'}</h2>
      <p>
        {hasHistory
          ? 'billhook knows this account only from payments, credits or invoices, which give it no access of its own.'
          : "billhook has never heard of this code. Check its spelling, and that it is the account's code at the provider."}
      </p>
    </section>
  );
}

function Verdict({
  document,
  details,
  now,
}: {
  document: AccessDocument;
  details: SubscriptionDetails[];
  now: number;
}): VNode {
  const text = verdictOf(document, now, details);
  const { access, complete, plans, seats, addOns, features, override } = document;
  const facts = {
    Plans: plans,
    Seats: access ? [seats.toLocaleString('en')] : [],
    'Add-ons': addOns.map(({ code, quantity }) => describePlan({ plan: code, quantity, addOns: [] })),
    Features: Object.entries(features).map(([name, limit]) =>
      limit === true ? name : `${name}: ${limit.toLocaleString('en')}`,
    ),
  };
  return (
    <>
      <section class={`verdict ${access ? 'good' : 'bad'}`}>
        <h2>{access ? 'Has access' : override ? 'Blocked' : 'No access'}</h2>
        <blockquote>{text}</blockquote>
        {/* A browser selects a field's text when Tab reaches it, which lets the keyboard copy with no script. */}
        <p class="copy quiet">
          For the customer. Click it or reach it with Tab, and then copy.
          <input readOnly value={text} aria-label="The answer for the customer, to copy" />
        </p>
      </section>
      {!complete && <Notice kind="waiting">The import is under way, so a plan may be missing here.</Notice>}
      <dl class="facts">
        {Object.entries(facts).map(([name, values]) => (
          <div>
            <dt>{name}</dt>
            <dd>{values.join(', ') || <span class="quiet">none</span>}</dd>
          </div>
        ))}
      </dl>
    </>
  );
}

interface CardProps {
  provider: Params['provider'];
  subscription: Detailed;
  link?: string;
  override: AccessDocument['override'];
  now: number;
  children: VNode;
}

function Card({ provider, subscription, link, override, now, children }: CardProps): VNode {
  const { id, status, unpaidInvoices, paidAfterEnd, checkedAt } = subscription;
  const limits = describeLimits(subscription, override, now);
  return (
    <article class="card">
      <h3>
        {describePlan(subscription) + describeAppStore(subscription)} <Badge status={status} />
      </h3>
      <p>{[`This subscription ${describeState(subscription, now)}.`, ...limits].join(' ')}</p>
      {children}
      {unpaidInvoices.map(({ invoice, dueAt, payer, collecting, amount, currency }) => (
        <p class="unpaid">
          <span>
            Invoice {invoice}, due <When time={dueAt} />
            {payer && (
              <>
                , billed to <AccountLink provider={provider} account={payer} />
              </>
            )}
            <span class="by quiet">
              {providerNames[provider]} {collecting ? 'is still trying' : 'has stopped trying'} to collect it.
            </span>
          </span>
          <strong>{describeMoney(amount, currency)} unpaid</strong>
        </p>
      ))}
      {paidAfterEnd && (
        <Notice kind="waiting">
          A payment came on <When time={paidAfterEnd.at} />, after the end. The customer may need a refund or a new
          subscription.
        </Notice>
      )}
      <p class="quiet small">
        {link ? <a href={link}>{id}</a> : id} · checked <When time={checkedAt} />
      </p>
    </article>
  );
}

function Timeline({ entries }: { entries: Item<typeof TIMELINE>[] }): VNode {
  return (
    <Table
      rows={entries}
      empty="Nothing has happened since billhook was installed."
      columns={{
        When: ({ at }) => <When time={at} />,
        What: ({ summary, actor, reason }) => (
          <>
            {summary}
            {(actor ?? reason) && (
              <span class="by quiet">
                {actor} {reason && <q>{reason}</q>}
              </span>
            )}
          </>
        ),
        // Each change that an invoice causes repeats the invoice's amount, and must not look like another charge.
        Amount: ({ type, amount, currency }) =>
          amount !== null && (
            <span class={type.startsWith('subscription.') ? 'quiet small' : undefined}>
              {type.startsWith('subscription.') && 'invoice of '}
              {describeMoney(amount, currency)}
            </span>
          ),
      }}
    />
  );
}
