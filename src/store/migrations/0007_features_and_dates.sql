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
-- A grant gets the quantity and the add-ons of the account's latest subscription, to its own plan if there is one.
UPDATE "billhook"."accounts" SET "override" = ("override"::jsonb || CASE WHEN "override" ->> 'access' = 'true' THEN coalesce((
	SELECT jsonb_build_object('quantity', "subscription" -> 'quantity', 'addOns', "subscription" -> 'addOns')
	FROM "billhook"."subscriptions" WHERE "provider" = "accounts"."provider" AND "account" = "accounts"."code"
	ORDER BY ("plan" = "override" ->> 'plan') IS TRUE DESC, "status" IN ('expired', 'future'),
		coalesce("subscription" ->> 'endedAt', "subscription" ->> 'periodEndsAt') DESC NULLS LAST, "position" DESC
	LIMIT 1
), '{"quantity": 1, "addOns": []}') ELSE '{"quantity": null, "addOns": []}' END)::json WHERE "override" IS NOT NULL;
