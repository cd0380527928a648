import type { VNode } from 'preact';
import { LONGEST_SUPPORT_GRANT_DAYS } from '../../billing/grants.js';
import { isSameCode } from '../../billing/holdings.js';
import { MAX_CODE_LENGTH, providerNames, type AccessDocument } from '../../billing/model.js';
import { DAY, TEN_YEARS } from '../../billing/time.js';
import { describeGrant } from '../../billing/wording.js';
import { definitions } from '../../providers/index.js';
import { Form, ReasonField, Section, When } from './parts.js';
import { changeFormOf, paramsOf, typedInto, type Visit } from './visit.js';

export function Refresh({ visit }: { visit: Visit }): VNode | null {
  const params = paramsOf(visit);
  if (definitions[params.provider].state !== 'fetched') return null;
  return (
    <Form session={visit.session} action="refresh" fields={params}>
      <button class="primary">Ask {providerNames[params.provider]} now</button>
    </Form>
  );
}

/** Shows the forms that the session's role may use. The API's routes enforce the rights. */
export function Actions({ visit, document }: { visit: Visit; document: AccessDocument }): VNode {
  const { session } = visit;
  const { known, override } = document;
  const form = changeFormOf(visit, document);
  const [ofGrant, ofBlock] = [typedInto(visit, 'grant'), typedInto(visit, 'block')];
  const isAdmin = session.role === 'admin';
  const mayChange = isAdmin || (session.role === 'support' && (!override || override.bySupport));
  const grant = (
    <Form {...form} action="grant">
      <PlanField visit={visit} document={document} />
      <label>
        More days
        <input
          name="days"
          type="number"
          value={ofGrant?.days ?? 3}
          min="1"
          max={isAdmin ? TEN_YEARS / DAY : LONGEST_SUPPORT_GRANT_DAYS}
          required
        />
      </label>
      <p class="quiet small">They count from the end of grace or of the grant in force, and otherwise from now.</p>
      <ReasonField value={ofGrant?.reason} />
      <button>Give more days</button>
    </Form>
  );
  return (
    <Section title="Actions">
      <div class="card actions">
        <Refresh visit={visit} />
        {override && (
          <div>
            <p>
              <strong>{describeGrant(override, document.subscriptions)}</strong> until{' '}
              {override.until ? <When time={override.until} /> : 'it is ended'}, by {override.actor}:{' '}
              <q>{override.reason}</q>
            </p>
            {mayChange ? (
              <Form {...form} action="clear">
                <button>End this {override.access ? 'grant' : 'block'}</button>
              </Form>
            ) : (
              <p class="quiet">Only an admin can change this.</p>
            )}
          </div>
        )}
        {mayChange &&
          override?.access !== false &&
          (known ? (
            grant
          ) : (
            <details open={ofGrant !== undefined}>
              <summary>Grant to this code anyway</summary>
              {grant}
            </details>
          ))}
        {isAdmin && override?.access !== false && (
          <details open={ofBlock !== undefined}>
            <summary>Block this account</summary>
            <Form {...form} action="block">
              <ReasonField value={ofBlock?.reason} />
              <button class="danger">Block</button>
            </Form>
          </details>
        )}
      </div>
    </Section>
  );
}

/** The form asks for a plan only if neither a grant in force nor the subscriptions decide it. */
function PlanField({
  visit: { outcome },
  document: { override, subscriptions },
}: {
  visit: Visit;
  document: AccessDocument;
}): VNode | null {
  if (override) {
    // The form's last submission may have made this grant. A retry counts only once if it has the same fields.
    const isRetry = outcome?.once && outcome.plan && isSameCode(outcome.plan, override.plan);
    return isRetry ? <input type="hidden" name="plan" value={outcome.plan} /> : null;
  }
  if (subscriptions.length > 0) return null;
  return (
    <label>
      Plan
      <input name="plan" required maxLength={MAX_CODE_LENGTH} value={outcome?.plan} />
    </label>
  );
}
