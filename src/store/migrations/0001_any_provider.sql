ALTER TABLE "billhook"."invoices" ADD COLUMN "provider" text DEFAULT 'recurly' NOT NULL;--> statement-breakpoint
ALTER TABLE "billhook"."invoices" DROP CONSTRAINT "invoices_pkey";--> statement-breakpoint
ALTER TABLE "billhook"."invoices" ADD CONSTRAINT "invoices_provider_id_pk" PRIMARY KEY("provider","id");--> statement-breakpoint
DROP INDEX "billhook"."notifications_subscriptions_index";--> statement-breakpoint
CREATE INDEX "notifications_subscriptions_index" ON "billhook"."notifications" USING gin ("subscriptions");
