CREATE TABLE "billhook"."erasures" (
	"id" text PRIMARY KEY NOT NULL,
	"position" bigserial NOT NULL,
	"provider" text NOT NULL,
	"digest" text NOT NULL,
	"cause" text NOT NULL,
	"state" text NOT NULL,
	"sealed_code" text,
	"workflows" text[] DEFAULT '{}' NOT NULL,
	"subscriptions" text[] DEFAULT '{}' NOT NULL,
	"erased_at" timestamp (3) with time zone,
	CONSTRAINT "erasures_position_unique" UNIQUE("position"),
	CONSTRAINT "erasures_provider_digest_unique" UNIQUE("provider","digest")
);
--> statement-breakpoint
ALTER TABLE "billhook"."accounts" ADD COLUMN "seats" bigint DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "billhook"."endpoints" ADD COLUMN "old_secrets" json DEFAULT '[]'::json NOT NULL;--> statement-breakpoint
ALTER TABLE "billhook"."endpoints" ADD COLUMN "paused" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "billhook"."events" ADD COLUMN "temporary" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "billhook"."installation" ADD COLUMN "sealed_digest_key" text;--> statement-breakpoint
CREATE INDEX "erasures_state_index" ON "billhook"."erasures" USING btree ("state");--> statement-breakpoint
CREATE INDEX "erasures_subscriptions_index" ON "billhook"."erasures" USING gin ("subscriptions");--> statement-breakpoint
CREATE INDEX "events_temporary_index" ON "billhook"."events" USING btree ("position") WHERE temporary;--> statement-breakpoint
CREATE INDEX "invoices_account_index" ON "billhook"."invoices" USING btree ("account");--> statement-breakpoint
CREATE VIEW "billhook"."account_access" AS (select "provider", code as "account", entitlement <> '' as "access", array(select json_array_elements_text(nullif(entitlement, '')::json -> 0)) as "plans", "seats", features::jsonb as "features", "sequence" from "billhook"."accounts");--> statement-breakpoint
CREATE VIEW "billhook"."account_subscriptions" AS (select "provider", "account", "id", "status", (subscription #>> '{access}')::boolean as "access", "plan", (subscription #>> '{quantity}')::numeric as "quantity", (subscription #>> '{addOns}')::jsonb as "add_ons", (subscription #>> '{trialEndsAt}')::timestamptz as "trial_ends_at", (subscription #>> '{periodEndsAt}')::timestamptz as "period_ends_at", (subscription #>> '{accessEndsAt}')::timestamptz as "access_ends_at", (subscription #>> '{canceledAt}')::timestamptz as "canceled_at", (subscription #>> '{endedAt}')::timestamptz as "ended_at", (subscription #>> '{endCause}')::text as "end_cause", (subscription #>> '{unpaid,invoice}')::text as "unpaid_invoice", (subscription #>> '{unpaid,amount}')::numeric as "unpaid_amount", (subscription #>> '{unpaid,currency}')::text as "unpaid_currency", (subscription #>> '{checkedAt}')::timestamptz as "checked_at" from "billhook"."subscriptions");--> statement-breakpoint
-- What is both granted and paid for counts once, at the larger quantity.
UPDATE "billhook"."accounts" SET "seats" = (
	SELECT coalesce(sum(quantity) FILTER (WHERE NOT granted), 0)
		+ greatest(coalesce(sum(quantity) FILTER (WHERE granted), 0), ("override" ->> 'quantity')::numeric)
	FROM (
		SELECT ("subscription" ->> 'quantity')::numeric AS quantity, (lower("plan") = lower("override" ->> 'plan')) IS TRUE AS granted
		FROM "billhook"."subscriptions"
		WHERE "provider" = "accounts"."provider" AND "account" = "accounts"."code" AND "subscription" ->> 'access' = 'true'
	) paid
) WHERE "entitlement" <> '';
