DROP INDEX "billhook"."deliveries_endpoint_position_index";--> statement-breakpoint
DROP INDEX "billhook"."events_account_index";--> statement-breakpoint
DROP INDEX "billhook"."notifications_state_position_index";--> statement-breakpoint
DROP INDEX "billhook"."notifications_provider_received_at_index";--> statement-breakpoint
DROP INDEX "billhook"."subscriptions_account_provider_index";--> statement-breakpoint
DROP INDEX "billhook"."subscriptions_status_position_index";--> statement-breakpoint
ALTER TABLE "billhook"."deliveries" ADD COLUMN "queued" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "billhook"."endpoints" ADD COLUMN "retries" integer DEFAULT 0 NOT NULL;--> statement-breakpoint
CREATE INDEX "accounts_lower_code_index" ON "billhook"."accounts" USING btree (lower(code) collate "C");--> statement-breakpoint
CREATE INDEX "deliveries_endpoint_state_position_index" ON "billhook"."deliveries" USING btree ("endpoint","state","position");--> statement-breakpoint
CREATE INDEX "deliveries_queued_index" ON "billhook"."deliveries" USING btree ("endpoint","position") WHERE state = 'pending' and queued;--> statement-breakpoint
CREATE INDEX "deliveries_started_index" ON "billhook"."deliveries" USING btree ("endpoint","next_attempt_at") WHERE state = 'pending' and not queued;--> statement-breakpoint
CREATE INDEX "drift_run_account_index" ON "billhook"."drift" USING btree ("run","account");--> statement-breakpoint
CREATE INDEX "events_account_position_index" ON "billhook"."events" USING btree ("account","position");--> statement-breakpoint
CREATE INDEX "events_account_type_position_index" ON "billhook"."events" USING btree ("account","type","position");--> statement-breakpoint
CREATE INDEX "events_type_position_index" ON "billhook"."events" USING btree ("type","position");--> statement-breakpoint
CREATE INDEX "notifications_account_provider_state_position_index" ON "billhook"."notifications" USING btree ("account","provider","state","position");--> statement-breakpoint
CREATE INDEX "notifications_provider_state_position_index" ON "billhook"."notifications" USING btree ("provider","state","position");--> statement-breakpoint
CREATE INDEX "notifications_provider_state_received_at_index" ON "billhook"."notifications" USING btree ("provider","state","received_at");--> statement-breakpoint
CREATE INDEX "notifications_without_subscription_index" ON "billhook"."notifications" USING btree ("provider","received_at") WHERE state = 'done' and subscriptions = '{}';--> statement-breakpoint
CREATE INDEX "reconciles_state_finished_at_index" ON "billhook"."reconciles" USING btree ("state","finished_at");--> statement-breakpoint
CREATE INDEX "reconciles_started_at_index" ON "billhook"."reconciles" USING btree ("started_at");--> statement-breakpoint
CREATE INDEX "subscriptions_account_provider_status_position_index" ON "billhook"."subscriptions" USING btree ("account","provider","status","position");--> statement-breakpoint
CREATE INDEX "subscriptions_plan_provider_status_position_index" ON "billhook"."subscriptions" USING btree ("plan","provider","status","position");--> statement-breakpoint
CREATE INDEX "subscriptions_provider_status_position_index" ON "billhook"."subscriptions" USING btree ("provider","status","position");