CREATE TABLE "billhook"."redeliveries" (
	"provider" text NOT NULL,
	"event" text NOT NULL,
	"attempts" integer NOT NULL,
	"last_at" double precision NOT NULL,
	CONSTRAINT "redeliveries_provider_event_pk" PRIMARY KEY("provider","event")
);
--> statement-breakpoint
CREATE TABLE "billhook"."signed_requests" (
	"signed_at" bigint NOT NULL,
	"body_digest" text NOT NULL,
	"notification" text NOT NULL,
	CONSTRAINT "signed_requests_signed_at_body_digest_pk" PRIMARY KEY("signed_at","body_digest")
);
--> statement-breakpoint
ALTER TABLE "billhook"."notifications" ADD COLUMN "repeat" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "billhook"."signed_requests" ADD CONSTRAINT "signed_requests_notification_notifications_id_fk" FOREIGN KEY ("notification") REFERENCES "billhook"."notifications"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "signed_requests_notification_index" ON "billhook"."signed_requests" USING btree ("notification");