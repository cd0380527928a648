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
