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
            When: ({ attempts }) => attempts.slice(-1).map(({ at }) => <When time={at} />),
            What: ({ type, endpoint, attempts }) => {
              const { error, status } = attempts.at(-1) ?? { error: 'The endpoint is disabled' };
              return (
                <>
                  {type}
                  <span class="by quiet">
                    {error ?? `Answered ${String(status)}`} · {endpoint}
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
