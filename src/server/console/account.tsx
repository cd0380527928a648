import type { VNode } from 'preact';
import type { Item, Reply } from '../api/client.js';
import { Problem } from '../api/problem.js';
import { providerNames, type AccessDocument, type Subscription } from '../../billing/model.js';
import { toDay } from '../../billing/time.js';
import { byUrgency } from '../../billing/urgency.js';
import { describeAppStore, describeMoney, describePlan, describeScheduled } from '../../billing/wording.js';
import { Actions, Refresh } from './account-forms.js';
import { AccountLink, Badge, linkTo, Message, Notice, Pager, Section, Table, When, type Page } from './parts.js';
import { Periods } from './periods.js';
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
  const shown = byUrgency(document.subscriptions).slice(skipped, skipped + SUBSCRIPTIONS_A_PAGE);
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
      {document.known ? <Verdict document={document} now={now} /> : await withoutVerdict(visit, params)}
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
        <Actions visit={visit} document={document} />
      </div>
      <Section title="Timeline, in UTC">
        {timeline instanceof Problem ? (
          <Notice kind="waiting">
            <Message text={timeline.message} />
          </Notice>
        ) : (
          <>
            <Timeline entries={timeline.data} />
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

function unlessUnavailable(error: unknown): Problem {
  if (error instanceof Problem && error.status === 503) return error;
  throw error;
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
          This is not a no. <Message text={problem.message} />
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

function Verdict({ document, now }: { document: AccessDocument; now: number }): VNode {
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
        <blockquote>{verdictOf(document, now)}</blockquote>
        <p class="quiet">For the customer. One click selects it.</p>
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
  subscription: Subscription;
  link?: string;
  children: VNode;
}

function Card({ provider, subscription, link, children }: CardProps): VNode {
  const { id, status, reason, unpaid, pendingChange: change, checkedAt } = subscription;
  return (
    <article class="card">
      <h3>
        {describePlan(subscription) + describeAppStore(subscription)} <Badge status={status} />
      </h3>
      <p>
        {reason}.{change && ` ${describeScheduled(change)}.`}
      </p>
      {children}
      {unpaid && (
        <p class="unpaid">
          <span>
            Invoice {unpaid.invoice}, due {toDay(unpaid.dueAt)}
            {unpaid.payer && (
              <>
                , billed to <AccountLink provider={provider} account={unpaid.payer} />
              </>
            )}
          </span>
          <strong>{describeMoney(unpaid.amount, unpaid.currency)} unpaid</strong>
        </p>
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
