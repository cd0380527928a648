ALTER TABLE "billhook"."endpoints" ALTER COLUMN "sealed_url" DROP NOT NULL;--> statement-breakpoint
ALTER TABLE "billhook"."endpoints" ALTER COLUMN "sealed_secret" DROP NOT NULL;--> statement-breakpoint
ALTER TABLE "billhook"."endpoints" ALTER COLUMN "secret_prefix" DROP NOT NULL;--> statement-breakpoint
ALTER TABLE "billhook"."deliveries" ADD COLUMN "first_attempt_at" timestamp (3) with time zone;--> statement-breakpoint
ALTER TABLE "billhook"."endpoints" ADD COLUMN "workflow" json;