import type { Item } from '../api/client.js';
import { providerNames, type Provider } from '../../billing/model.js';
import type { ComponentChildren } from 'preact';
import { AccountLink, Form, linkTo, Message, Pager, Section, Table, When, type Page } from './parts.js';
import type { Visit } from './visit.js';

const limit = 20;

export async function failuresPage({ api, session, fields }: Visit): Promise<Page> {
  const [failed, dead] = await Promise.all([
    api.call('GET', '/notifications', { query: { state: 'failed', limit, cursor: fields.notifications } }),
    api.call('GET', '/deliveries', { query: { state: 'dead', limit, cursor: fields.deliveries } }),
  ]);
  const endpoints = await Promise.all(
    [...new Set(dead.data.map(({ endpoint }) => endpoint))].map((id) =>
      api.call('GET', '/endpoints/{id}', { params: { id } }).catch(() => undefined),
    ),
  );
  const receiverOf = (id: string): string => describeReceiver(endpoints.find((each) => each?.id === id)) ?? id;
  const accountOf = ({ provider, account }: { provider: Provider; account: string | null }): ComponentChildren =>
    account && <AccountLink provider={provider} account={account} />;
  const pager = (name: string, next: string | null): ComponentChildren => (
    <Pager
      links={{ Newest: fields[name] && linkTo('failures'), Older: next && linkTo('failures', { [name]: next }) }}
    />
  );

  const content = (
    <>
      <h1>Failures</h1>
      <Section title="Notifications that failed">
        <Table
          rows={failed.data}
          empty="There are none."
          columns={{
            When: ({ receivedAt }) => <When time={receivedAt} />,
            What: ({ provider, type, failure }) => (
              <>
                {providerNames[provider]} {type}
                <span class="by quiet">
                  <Message text={failure ?? ''} />
                </span>
              </>
            ),
            Account: accountOf,
            Action: ({ id }) => (
              <Form session={session} action="replay" fields={{ id }}>
                <button>Replay</button>
              </Form>
            ),
          }}
        />
        {pager('notifications', failed.next)}
      </Section>
      <Section title="Events that could not be delivered">
        <Table
          rows={dead.data}
          empty="There are none."
          columns={{
            When: ({ createdAt }) => <When time={createdAt} />,
            What: ({ type, endpoint, attempts }) => {
              const last = attempts.at(-1);
              return (
                <>
                  {type} to {receiverOf(endpoint)}
                  <span class="by quiet">
                    {last ? (
                      <>
                        Last tried on <When time={last.at} />: {last.error ?? `it answered ${String(last.status)}`}
                      </>
                    ) : (
                      'Not tried, because the endpoint was disabled'
                    )}
                  </span>
                </>
              );
            },
            Account: accountOf,
            Action: ({ id }) => (
              <Form session={session} action="retry" fields={{ id }}>
                <button>Retry</button>
              </Form>
            ),
          }}
        />
        {pager('deliveries', dead.next)}
      </Section>
    </>
  );
  return { title: 'Failures', content };
}

/** Only the host of a URL is shown, because its path or query may hold a secret. */
function describeReceiver(endpoint: Item<'/endpoints'> | undefined): string | undefined {
  if (!endpoint) return undefined;
  const { url, workflow, paused } = endpoint;
  return `${url ? new URL(url).host : `the workflow ${String(workflow?.type)}`}${paused ? ' (paused)' : ''}`;
}
