CREATE INDEX "drift_account_index" ON "billhook"."drift" USING btree ("account");--> statement-breakpoint
CREATE INDEX "notifications_unattributed_index" ON "billhook"."notifications" USING btree ("provider") WHERE account is null and (state <> 'done' or failure is not null or repeat);--> statement-breakpoint
ALTER TABLE "billhook"."redeliveries" ADD COLUMN "listed_at" timestamp (3) with time zone DEFAULT now() NOT NULL;
