-- Sequences follow the clock, so the present time is above every sequence that an erased account had.
UPDATE "billhook"."erasures" SET "sequence" = floor(extract(epoch from clock_timestamp()) * 1000) WHERE "erased_at" IS NOT NULL;--> statement-breakpoint
CREATE INDEX "accounts_with_denial_withheld_index" ON "billhook"."accounts" USING btree ("provider","position") WHERE denial_withheld;--> statement-breakpoint
CREATE TABLE "billhook"."writes" (
	"backend_pid" integer PRIMARY KEY NOT NULL
);
--> statement-breakpoint
CREATE FUNCTION "billhook"."note_write"() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
	-- DO UPDATE locks a row that is already there, even where it changes nothing. The lock keeps a heartbeat from taking
	-- the row before this transaction has committed.
	INSERT INTO "billhook"."writes" VALUES (pg_backend_pid())
	ON CONFLICT ("backend_pid") DO UPDATE SET "backend_pid" = excluded."backend_pid" WHERE false;
	RETURN NULL;
END
$$;
