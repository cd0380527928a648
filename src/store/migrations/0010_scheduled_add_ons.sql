-- A scheduled change now has add-ons. Until the next reconcile fetches them, they are taken to stay as they are.
-- The JSON is edited as text, since jsonb would reorder its keys. `pendingChange` is the last key.
UPDATE "billhook"."subscriptions" SET "subscription" = (
	left("subscription"::text, -2) || ',"addOns":' || substring("subscription"::text FROM '"addOns":(\[.*\]),"periodEndsAt":') || '}}'
)::json WHERE "subscription"::text ~ '"pendingChange":\{.*"at":(null|"[^"]*")\}\}$';--> statement-breakpoint
-- The rules for what is owed have changed, so the next reconcile must compare every subscription.
UPDATE "billhook"."installation" SET "compared_all_at" = NULL;
