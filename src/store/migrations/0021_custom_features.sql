CREATE TABLE "billhook"."idempotency_keys" (
	"key" text PRIMARY KEY NOT NULL
);
--> statement-breakpoint
-- Older releases kept their idempotency keys on the timeline. This scan comes before any lock that a read would wait for.
INSERT INTO "billhook"."idempotency_keys" SELECT substr("key", 10) FROM "billhook"."timeline" WHERE "key" LIKE 'override:%' AND length("key") = 73;--> statement-breakpoint
-- The job `upgrade` starts each override's workflow again.
UPDATE "billhook"."installation" SET "upgrade_due" = true;--> statement-breakpoint
ALTER TABLE "billhook"."accounts" ADD COLUMN "custom_features" json DEFAULT '[]'::json NOT NULL;--> statement-breakpoint
ALTER TABLE "billhook"."accounts" ADD COLUMN "last_changes" json DEFAULT '{}'::json NOT NULL;--> statement-breakpoint
-- Replacing the view, where drizzle-kit would drop it, keeps its grants and the views that depend on it.
CREATE OR REPLACE VIEW "billhook"."account_access" AS (select "provider", code as "account", entitlement <> '' as "access", array(select json_array_elements_text(nullif(entitlement, '')::json -> 0)) as "plans", "seats", features::jsonb as "features", "sequence", custom_features::jsonb as "custom_features" from "billhook"."accounts");
