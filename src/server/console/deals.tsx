/** An account's deals, which the API calls custom features. Everybody sees them, and an admin sets and ends them. */
import type { VNode } from 'preact';
import type { AccessDocument } from '../../billing/model.js';
import { DAY, TEN_YEARS } from '../../billing/time.js';
import { Form, ReasonField, Section } from './parts.js';
import { describeDeal } from './verdict.js';
import { changeFormOf, typedInto, type Visit } from './visit.js';

export function Deals({ visit, document }: { visit: Visit; document: AccessDocument }): VNode | null {
  const { access, known, customFeatures, features } = document;
  const isAdmin = visit.session.role === 'admin';
  if (!known || (!isAdmin && customFeatures.length === 0)) return null;
  const form = changeFormOf(visit, document);
  const typed = typedInto(visit, 'set-deal');
  return (
    <Section title="Deals">
      <div class="card actions deals">
        {!access && customFeatures.length > 0 && (
          <p class="quiet">A deal has no effect while the account has no access.</p>
        )}
        {customFeatures.map((deal) => (
          <div>
            <p>
              Agreed: <strong>{describeDeal(deal)}</strong>. Set by {deal.actor}: <q>{deal.reason}</q>
            </p>
            {isAdmin && (
              <Form {...form} fields={{ ...form.fields, feature: deal.name }} action="end-deal">
                <button aria-label={`End the deal for ${deal.name}`}>End the deal</button>
              </Form>
            )}
          </div>
        ))}
        {isAdmin && (
          <details open={typed !== undefined}>
            <summary>Set a deal</summary>
            <Form {...form} action="set-deal">
              <label>
                Feature
                <input
                  name="feature"
                  list="features"
                  required
                  maxLength={64}
                  autocomplete="off"
                  value={typed?.feature}
                />
              </label>
              <datalist id="features">
                {Object.keys(features).map((name) => (
                  <option value={name} />
                ))}
              </datalist>
              <label>
                Limit (empty for full use, 0 for none)
                <input name="limit" type="number" min="0" step="any" value={typed?.limit} />
              </label>
              <label>
                Days (empty for no end)
                <input name="days" type="number" min="1" max={TEN_YEARS / DAY} value={typed?.days} />
              </label>
              <ReasonField value={typed?.reason} />
              <button>Set this deal</button>
            </Form>
          </details>
        )}
      </div>
    </Section>
  );
}
