-- `unpaid` now names the account that was invoiced, where that is another. No event is sent for this.
-- The JSON is edited as text, since jsonb would reorder its keys. A backslash is special in a replacement.
UPDATE "billhook"."subscriptions" own SET "subscription" = regexp_replace(
	"subscription"::text,
	'("unpaid" *: *\{[^}]*)\}',
	'\1,"payer":' || replace(coalesce((
		SELECT to_json(billed."account")::text FROM "billhook"."invoices" billed
		WHERE billed."provider" = own."provider" AND billed."number" = own."subscription" #>> '{unpaid,invoice}'
			AND own."short_id" = ANY (billed."subscription_short_ids") AND billed."account" <> own."account"
		LIMIT 1
	), 'null'), '\', '\\') || '}'
)::json WHERE "subscription"::text ~ '"unpaid" *: *\{';--> statement-breakpoint
-- Replaced rather than dropped, so that the view keeps its grants.
CREATE OR REPLACE VIEW "billhook"."account_subscriptions" AS (select "provider", "account", "id", "status", (subscription #>> '{access}')::boolean as "access", "plan", (subscription #>> '{quantity}')::numeric as "quantity", (subscription #>> '{addOns}')::jsonb as "add_ons", (subscription #>> '{trialEndsAt}')::timestamptz as "trial_ends_at", (subscription #>> '{periodEndsAt}')::timestamptz as "period_ends_at", (subscription #>> '{accessEndsAt}')::timestamptz as "access_ends_at", (subscription #>> '{canceledAt}')::timestamptz as "canceled_at", (subscription #>> '{endedAt}')::timestamptz as "ended_at", (subscription #>> '{endCause}')::text as "end_cause", (subscription #>> '{unpaid,invoice}')::text as "unpaid_invoice", (subscription #>> '{unpaid,amount}')::numeric as "unpaid_amount", (subscription #>> '{unpaid,currency}')::text as "unpaid_currency", (subscription #>> '{checkedAt}')::timestamptz as "checked_at", (subscription #>> '{unpaid,payer}')::text as "unpaid_payer" from "billhook"."subscriptions");
