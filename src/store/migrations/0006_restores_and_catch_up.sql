ALTER TABLE "billhook"."installation" ADD COLUMN "restored_at" timestamp (3) with time zone;--> statement-breakpoint
ALTER TABLE "billhook"."installation" ADD COLUMN "caught_up_at" jsonb DEFAULT '{}'::jsonb NOT NULL;--> statement-breakpoint
ALTER TABLE "billhook"."installation" DROP COLUMN "restored_before";