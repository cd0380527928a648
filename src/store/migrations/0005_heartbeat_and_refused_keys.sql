CREATE TABLE "billhook"."refused_keys" (
	"worker" uuid PRIMARY KEY NOT NULL,
	"renewed_at" timestamp (3) with time zone DEFAULT clock_timestamp() NOT NULL
);
--> statement-breakpoint
ALTER TABLE "billhook"."installation" ADD COLUMN "heartbeat" bigint DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "billhook"."installation" ADD COLUMN "recovering_since" timestamp (3) with time zone;