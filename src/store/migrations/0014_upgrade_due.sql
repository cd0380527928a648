ALTER TABLE "billhook"."installation" ADD COLUMN "upgrade_due" boolean DEFAULT false NOT NULL;--> statement-breakpoint
-- A new store has no row yet, so only an older release's is upgraded.
UPDATE "billhook"."installation" SET "upgrade_due" = true;
