CREATE TABLE "billhook"."console_sessions" (
	"cookie_digest" text PRIMARY KEY NOT NULL,
	"credential_digest" text NOT NULL,
	"name" text NOT NULL,
	"signed_in_at" timestamp (3) with time zone DEFAULT clock_timestamp() NOT NULL
);
