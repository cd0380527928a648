ALTER TABLE "billhook"."erasures" ADD COLUMN "sequence" bigint DEFAULT 0 NOT NULL;--> statement-breakpoint
-- Sequences follow the clock, so the present time is above every sequence that an erased account had.
UPDATE "billhook"."erasures" SET "sequence" = floor(extract(epoch from clock_timestamp()) * 1000) WHERE "erased_at" IS NOT NULL;--> statement-breakpoint
-- Last, because this lock keeps reads of accounts waiting until the migrations commit.
ALTER TABLE "billhook"."accounts" ADD COLUMN "denial_withheld" boolean DEFAULT false NOT NULL;--> statement-breakpoint
CREATE INDEX "accounts_with_denial_withheld_index" ON "billhook"."accounts" USING btree ("provider","position") WHERE denial_withheld;
