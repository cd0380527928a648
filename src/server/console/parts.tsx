/** The components that the pages share. JSX escapes all text, and nothing here turns that off. */
import type { ComponentChildren, VNode } from 'preact';
import { render } from 'preact-render-to-string';
import { randomUUID } from 'node:crypto';
import { MAX_REASON_LENGTH } from '../api/requests.js';
import type { Provider, Status } from '../../billing/model.js';
import { toMoment } from '../../billing/time.js';
import { FOR_AN_ENGINEER } from './problems.js';
import type { Outcome, Session } from './session.js';

export interface Page {
  title: string;
  content: VNode;
}

interface Children {
  children?: ComponentChildren;
}

export function renderPage({ title, content }: Page, session?: Session, outcome?: Outcome): string {
  return `<!doctype html>${render(
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>{title} · billhook</title>
        <link rel="stylesheet" href="/console/style.css" />
        <link rel="icon" href="data:," />
      </head>
      <body>
        <header>
          <a class="brand" href="/console">
            billhook
          </a>
          {session && (
            <nav>
              <a href="/console">Search</a>
              {session.role === 'admin' && <a href="/console/failures">Failures</a>}
              <Form session={session} action="sign-out">
                <span class="quiet name">{session.name}</span>
                <button class="plain">Sign out</button>
              </Form>
            </nav>
          )}
        </header>
        <main>
          {outcome && <OutcomeNotice {...outcome} />}
          {content}
        </main>
      </body>
    </html>,
  )}`;
}

function OutcomeNotice({ ok, text, isGoodNews }: Outcome): VNode {
  if (ok) return <Notice kind={isGoodNews ? 'good' : 'neutral'}>{text}</Notice>;
  // The plain words may hold a person's name, so only the part for an engineer is searched for commands.
  const [plain, ...technical] = text.split(FOR_AN_ENGINEER);
  return (
    <Notice kind="bad">
      {plain}
      <Message text={['', ...technical].join(FOR_AN_ENGINEER)} />
    </Notice>
  );
}

/** `once` is the form's idempotency key, so that a double click acts only once. */
export function Form({
  session,
  action,
  fields = {},
  once = randomUUID(),
  children,
}: Children & { session: Session; action: string; fields?: Record<string, string>; once?: string }): VNode {
  const hidden = Object.entries({ ...fields, formToken: session.formToken, once });
  return (
    <form method="post" action={`/console/${action}`}>
      {hidden.map(([name, value]) => (
        <input type="hidden" name={name} value={value} />
      ))}
      {children}
    </form>
  );
}

export function ReasonField({ value }: { value?: string }): VNode {
  return (
    <label>
      Reason, for the timeline
      <input name="reason" required maxLength={MAX_REASON_LENGTH} autocomplete="off" value={value} />
    </label>
  );
}

export function Notice({ kind, children }: Children & { kind: 'good' | 'neutral' | 'waiting' | 'bad' }): VNode {
  return (
    <p class={`notice ${kind}`} role={kind === 'bad' ? 'alert' : 'status'}>
      {children}
    </p>
  );
}

export function Section({ title, children }: Children & { title: string }): VNode {
  return (
    <section>
      <h2>{title}</h2>
      {children}
    </section>
  );
}

/** On a phone, each row becomes a block. */
export function Table<Row>({
  rows,
  columns,
  empty,
}: {
  rows: Row[];
  columns: Record<string, (row: Row) => ComponentChildren>;
  empty: string;
}): VNode {
  if (rows.length === 0) return <p class="quiet">{empty}</p>;
  const classOf = (name: string): string => name.toLowerCase().replaceAll(' ', '-');
  return (
    <table>
      <thead>
        <tr>
          {Object.keys(columns).map((name) => (
            <th scope="col" class={classOf(name)}>
              {name}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr>
            {Object.entries(columns).map(([name, cell]) => (
              <td class={classOf(name)}>{cell(row)}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function Pager({ links }: { links: Record<string, string | false | null | undefined> }): VNode {
  return <p class="pager">{Object.entries(links).map(([text, href]) => href && <a href={href}>{text}</a>)}</p>;
}

export function Badge({ status }: { status: Status }): VNode {
  return <span class={`badge ${status}`}>{status.replace('_', ' ')}</span>;
}

export function When({ time }: { time: string }): VNode {
  return <time dateTime={time}>{toMoment(time)}</time>;
}

export function AccountLink({ provider, account }: { provider: Provider; account: string }): VNode {
  return <a href={linkTo('account', { provider, code: account })}>{account}</a>;
}

/** Returns a path with no host, so that the link works behind a proxy. */
export function linkTo(page: string, query: Record<string, string | undefined> = {}): string {
  const given = Object.entries(query).flatMap(([name, value]) => (value ? [[name, value] as [string, string]] : []));
  return [['/console', page].filter(Boolean).join('/'), new URLSearchParams(given).toString()]
    .filter(Boolean)
    .join('?');
}

/** Shows text between backticks as code. */
export function Message({ text }: { text: string }): VNode {
  return <>{text.split('`').map((part, index) => (index % 2 === 1 ? <code>{part}</code> : part))}</>;
}
