ALTER TABLE "billhook"."budget" ADD COLUMN "failures" integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "billhook"."installation" ADD COLUMN "site_id" text;--> statement-breakpoint
ALTER TABLE "billhook"."installation" ADD COLUMN "import_started_at" timestamp (3) with time zone;--> statement-breakpoint
ALTER TABLE "billhook"."installation" ADD COLUMN "imported_live" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "billhook"."notifications" ADD COLUMN "awaited" text[];--> statement-breakpoint
ALTER TABLE "billhook"."subscriptions" ADD COLUMN "saved_at" timestamp (3) with time zone;