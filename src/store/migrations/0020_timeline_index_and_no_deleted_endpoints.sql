-- The index is built first, because the lock of the other statement keeps reads waiting until this migration commits.
CREATE INDEX "timeline_account_subscription_at_index" ON "billhook"."timeline" USING btree ("account","subscription","at");--> statement-breakpoint
ALTER TABLE "billhook"."endpoints" DROP COLUMN "deleted";
