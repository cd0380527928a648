CREATE TABLE "billhook"."features" (
	"only_row" boolean PRIMARY KEY DEFAULT true NOT NULL,
	"file" json DEFAULT '{"everyone":{},"plans":{},"addOns":{}}'::json NOT NULL,
	"version" bigint DEFAULT 0 NOT NULL
);
--> statement-breakpoint
DROP INDEX "billhook"."deliveries_queued_index";--> statement-breakpoint
ALTER TABLE "billhook"."accounts" ADD COLUMN "features" json DEFAULT '{}'::json NOT NULL;--> statement-breakpoint
ALTER TABLE "billhook"."accounts" ADD COLUMN "features_version" bigint DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "billhook"."deliveries" ADD COLUMN "background" boolean DEFAULT false NOT NULL;--> statement-breakpoint
CREATE INDEX "accounts_with_override_index" ON "billhook"."accounts" USING btree ("position") WHERE override is not null;--> statement-breakpoint
CREATE INDEX "accounts_features_version_position_index" ON "billhook"."accounts" USING btree ("features_version","position");--> statement-breakpoint
CREATE INDEX "deliveries_queued_index" ON "billhook"."deliveries" USING btree ("endpoint","background","position") WHERE state = 'pending' and queued;--> statement-breakpoint
-- The dates come from the snapshot. It holds no cause and no pending change, which the next reconcile fetches.
-- Joined as text, since jsonb would reorder the keys.
UPDATE "billhook"."subscriptions" SET "subscription" = (left("subscription"::text, -1) || ',' || substr(json_build_object(
	'trialEndsAt', "snapshot" -> 'terms' -> 'trialEndsAt',
	'canceledAt', CASE WHEN "status" IN ('canceled', 'expired') THEN "snapshot" -> 'terms' -> 'canceledAt' END,
	'endedAt', CASE WHEN "status" = 'expired' THEN "snapshot" -> 'terms' -> 'expiresAt' END,
	'endCause', NULL,
	'unpaid', (
		SELECT json_build_object('invoice', value -> 'number', 'amount', value -> 'amount', 'currency', value -> 'currency', 'dueAt', value -> 'dueAt')
		FROM json_array_elements("snapshot" -> 'invoices') WITH ORDINALITY
		WHERE value ->> 'standing' = 'unpaid' ORDER BY ordinality LIMIT 1
	),
	'pendingChange', NULL
)::text, 2))::json;--> statement-breakpoint
-- A grant gets what the account last had: its latest subscription, to the grant's plan if there is one, together with
-- those of the same plan that run beside it or ended with it.
UPDATE "billhook"."accounts" SET "override" = ("override"::jsonb || CASE WHEN "override" ->> 'access' = 'true' THEN (
	WITH own AS (
		SELECT "plan", "position", "subscription", "status" NOT IN ('expired', 'future') AS running
		FROM "billhook"."subscriptions" WHERE "provider" = "accounts"."provider" AND "account" = "accounts"."code"
	), latest AS (
		SELECT * FROM own ORDER BY ("plan" = "override" ->> 'plan') IS TRUE DESC, running DESC,
			coalesce("subscription" ->> 'endedAt', "subscription" ->> 'periodEndsAt') DESC NULLS LAST, "position" DESC
		LIMIT 1
	), held AS (
		SELECT own."subscription" FROM own, latest WHERE own."position" = latest."position" OR own."plan" = latest."plan"
			AND (own.running AND latest.running OR own."subscription" ->> 'endedAt' = latest."subscription" ->> 'endedAt')
	), add_ons AS (
		SELECT value ->> 'code' AS code, sum((value ->> 'quantity')::numeric) AS quantity
		FROM held, json_array_elements("subscription" -> 'addOns') GROUP BY 1
	)
	SELECT jsonb_build_object(
		'quantity', (SELECT greatest(sum(("subscription" ->> 'quantity')::numeric), 1) FROM held),
		'addOns', (SELECT coalesce(jsonb_agg(add_ons ORDER BY code), '[]') FROM add_ons WHERE quantity > 0)
	)
) ELSE '{"quantity": null, "addOns": []}' END)::json WHERE "override" IS NOT NULL;
