-- The index is built first, because the locks of the other statements keep reads waiting until this migration commits.
CREATE INDEX "deliveries_queue_index" ON "billhook"."deliveries" USING btree ("endpoint","background","next_attempt_at","position") WHERE state = 'pending';--> statement-breakpoint
DROP INDEX "billhook"."deliveries_queued_index";--> statement-breakpoint
DROP INDEX "billhook"."deliveries_started_index";--> statement-breakpoint
ALTER TABLE "billhook"."endpoints" ADD COLUMN "lease" text;--> statement-breakpoint
ALTER TABLE "billhook"."endpoints" ADD COLUMN "leased_until" timestamp (3) with time zone;--> statement-breakpoint
ALTER TABLE "billhook"."endpoints" ADD COLUMN "deleted" boolean DEFAULT false NOT NULL;
