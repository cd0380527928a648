CREATE SCHEMA "billhook";
--> statement-breakpoint
CREATE TABLE "billhook"."accounts" (
	"provider" text NOT NULL,
	"code" text NOT NULL,
	"position" bigserial NOT NULL,
	"override" json,
	"override_until" timestamp (3) with time zone,
	"sequence" bigint DEFAULT 0 NOT NULL,
	"entitlement" text DEFAULT '' NOT NULL,
	"announced" boolean DEFAULT false NOT NULL,
	CONSTRAINT "accounts_provider_code_pk" PRIMARY KEY("provider","code"),
	CONSTRAINT "accounts_position_unique" UNIQUE("position")
);
--> statement-breakpoint
CREATE TABLE "billhook"."budget" (
	"only_row" boolean PRIMARY KEY DEFAULT true NOT NULL,
	"site_limit" integer DEFAULT 400 NOT NULL,
	"site_remaining" integer,
	"tokens" double precision DEFAULT 0 NOT NULL,
	"filled_at" double precision DEFAULT 0 NOT NULL,
	"paused_until" double precision DEFAULT 0 NOT NULL
);
--> statement-breakpoint
CREATE TABLE "billhook"."deliveries" (
	"id" text PRIMARY KEY NOT NULL,
	"position" bigserial NOT NULL,
	"event" text NOT NULL,
	"endpoint" text NOT NULL,
	"state" text NOT NULL,
	"attempts" json DEFAULT '[]'::json NOT NULL,
	"failures" integer DEFAULT 0 NOT NULL,
	"next_attempt_at" timestamp (3) with time zone,
	"retry_keys" text[] DEFAULT '{}' NOT NULL,
	CONSTRAINT "deliveries_position_unique" UNIQUE("position")
);
--> statement-breakpoint
CREATE TABLE "billhook"."drift" (
	"run" text NOT NULL,
	"subscription" text NOT NULL,
	"account" text NOT NULL,
	"stored" text NOT NULL,
	"found" text NOT NULL,
	CONSTRAINT "drift_run_subscription_pk" PRIMARY KEY("run","subscription")
);
--> statement-breakpoint
CREATE TABLE "billhook"."endpoints" (
	"id" text PRIMARY KEY NOT NULL,
	"position" bigserial NOT NULL,
	"sealed_url" text NOT NULL,
	"sealed_secret" text NOT NULL,
	"secret_prefix" text NOT NULL,
	"events" text[] NOT NULL,
	"disabled" boolean DEFAULT false NOT NULL,
	"created_at" timestamp (3) with time zone DEFAULT clock_timestamp() NOT NULL,
	CONSTRAINT "endpoints_position_unique" UNIQUE("position")
);
--> statement-breakpoint
CREATE TABLE "billhook"."events" (
	"id" text PRIMARY KEY NOT NULL,
	"position" bigserial NOT NULL,
	"type" text NOT NULL,
	"provider" text NOT NULL,
	"account" text,
	"notification" text,
	"sealed_body" text NOT NULL,
	"created_at" timestamp (3) with time zone DEFAULT clock_timestamp() NOT NULL,
	CONSTRAINT "events_position_unique" UNIQUE("position")
);
--> statement-breakpoint
CREATE TABLE "billhook"."installation" (
	"only_row" boolean PRIMARY KEY DEFAULT true NOT NULL,
	"id" uuid DEFAULT gen_random_uuid() NOT NULL,
	"key_fingerprint" text NOT NULL,
	"installed_at" timestamp (3) with time zone DEFAULT clock_timestamp() NOT NULL,
	"site" text,
	"other_site" text,
	"key_health" text DEFAULT 'untried' NOT NULL,
	"import_cursor" timestamp (3) with time zone,
	"imported_at" timestamp (3) with time zone,
	"cursor" timestamp (3) with time zone,
	"compared_all_at" timestamp (3) with time zone,
	"announce_due" text,
	"restored_before" text
);
--> statement-breakpoint
CREATE TABLE "billhook"."invoices" (
	"id" text PRIMARY KEY NOT NULL,
	"number" text NOT NULL,
	"account" text NOT NULL,
	"subscription_short_ids" text[] NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "billhook"."notifications" (
	"id" text PRIMARY KEY NOT NULL,
	"position" bigserial NOT NULL,
	"provider" text NOT NULL,
	"type" text NOT NULL,
	"received_at" timestamp (3) with time zone NOT NULL,
	"recorded_at" timestamp (3) with time zone DEFAULT clock_timestamp() NOT NULL,
	"notification" json NOT NULL,
	"state" text DEFAULT 'pending' NOT NULL,
	"failure" text,
	"account" text,
	"subscriptions" text[] DEFAULT '{}' NOT NULL,
	"forwarded" boolean DEFAULT false NOT NULL,
	CONSTRAINT "notifications_position_unique" UNIQUE("position")
);
--> statement-breakpoint
CREATE TABLE "billhook"."reconciles" (
	"id" text PRIMARY KEY NOT NULL,
	"dry_run" boolean NOT NULL,
	"state" text DEFAULT 'running' NOT NULL,
	"started_at" timestamp (3) with time zone DEFAULT clock_timestamp() NOT NULL,
	"finished_at" timestamp (3) with time zone,
	"subscriptions" integer DEFAULT 0 NOT NULL,
	"invoices" integer DEFAULT 0 NOT NULL,
	"failures" text[] DEFAULT '{}' NOT NULL
);
--> statement-breakpoint
CREATE TABLE "billhook"."subscriptions" (
	"provider" text NOT NULL,
	"id" text NOT NULL,
	"position" bigserial NOT NULL,
	"short_id" text,
	"account" text NOT NULL,
	"status" text NOT NULL,
	"plan" text,
	"snapshot" json NOT NULL,
	"subscription" json NOT NULL,
	"wake_at" timestamp (3) with time zone,
	CONSTRAINT "subscriptions_provider_id_pk" PRIMARY KEY("provider","id"),
	CONSTRAINT "subscriptions_position_unique" UNIQUE("position")
);
--> statement-breakpoint
CREATE TABLE "billhook"."timeline" (
	"position" bigserial PRIMARY KEY NOT NULL,
	"key" text,
	"provider" text NOT NULL,
	"account" text,
	"subscription" text,
	"at" timestamp (3) with time zone DEFAULT clock_timestamp() NOT NULL,
	"type" text NOT NULL,
	"summary" text NOT NULL,
	"cause" text NOT NULL,
	"notification" text,
	"actor" text,
	"reason" text,
	"before" json,
	"after" json,
	"invoice" text,
	"amount" numeric,
	"currency" text,
	CONSTRAINT "timeline_key_unique" UNIQUE("key")
);
--> statement-breakpoint
ALTER TABLE "billhook"."deliveries" ADD CONSTRAINT "deliveries_event_events_id_fk" FOREIGN KEY ("event") REFERENCES "billhook"."events"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "billhook"."deliveries" ADD CONSTRAINT "deliveries_endpoint_endpoints_id_fk" FOREIGN KEY ("endpoint") REFERENCES "billhook"."endpoints"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "billhook"."drift" ADD CONSTRAINT "drift_run_reconciles_id_fk" FOREIGN KEY ("run") REFERENCES "billhook"."reconciles"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "accounts_override_until_index" ON "billhook"."accounts" USING btree ("override_until") WHERE override_until is not null;--> statement-breakpoint
CREATE INDEX "deliveries_event_index" ON "billhook"."deliveries" USING btree ("event");--> statement-breakpoint
CREATE INDEX "deliveries_endpoint_position_index" ON "billhook"."deliveries" USING btree ("endpoint","position");--> statement-breakpoint
CREATE INDEX "deliveries_state_position_index" ON "billhook"."deliveries" USING btree ("state","position");--> statement-breakpoint
CREATE INDEX "events_account_index" ON "billhook"."events" USING btree ("account");--> statement-breakpoint
CREATE INDEX "events_notification_index" ON "billhook"."events" USING btree ("notification");--> statement-breakpoint
CREATE INDEX "events_created_at_index" ON "billhook"."events" USING btree ("created_at");--> statement-breakpoint
CREATE INDEX "invoices_number_index" ON "billhook"."invoices" USING btree ("number");--> statement-breakpoint
CREATE INDEX "invoices_subscription_short_ids_index" ON "billhook"."invoices" USING gin ("subscription_short_ids");--> statement-breakpoint
CREATE INDEX "notifications_state_position_index" ON "billhook"."notifications" USING btree ("state","position");--> statement-breakpoint
CREATE INDEX "notifications_provider_received_at_index" ON "billhook"."notifications" USING btree ("provider","received_at");--> statement-breakpoint
CREATE INDEX "notifications_subscriptions_index" ON "billhook"."notifications" USING gin ("subscriptions") WHERE provider = 'rebatepay';--> statement-breakpoint
CREATE INDEX "subscriptions_account_provider_index" ON "billhook"."subscriptions" USING btree ("account","provider");--> statement-breakpoint
CREATE INDEX "subscriptions_short_id_index" ON "billhook"."subscriptions" USING btree ("short_id");--> statement-breakpoint
CREATE INDEX "subscriptions_status_position_index" ON "billhook"."subscriptions" USING btree ("status","position");--> statement-breakpoint
CREATE INDEX "subscriptions_wake_at_index" ON "billhook"."subscriptions" USING btree ("wake_at");--> statement-breakpoint
CREATE INDEX "timeline_account_at_index" ON "billhook"."timeline" USING btree ("account","at");--> statement-breakpoint
CREATE INDEX "timeline_subscription_index" ON "billhook"."timeline" USING btree ("subscription") WHERE account is null;