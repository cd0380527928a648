-- These locks keep reads waiting until this migration commits, so the next one fills in the sequences and builds the index.
ALTER TABLE "billhook"."erasures" ADD COLUMN "sequence" bigint DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "billhook"."accounts" ADD COLUMN "denial_withheld" boolean DEFAULT false NOT NULL;
